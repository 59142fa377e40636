with votes as (
    select *
    from {{ ref('stg_judgments') }}
    where (select has_labels from {{ ref('settings') }})
)

{{ vote_counts('votes', ['condition', 'item_key']) }}
