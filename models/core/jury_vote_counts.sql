with votes as (
    select *
    from {{ ref('jurybox', 'stg_judgments') }}
    where {{ applies('jury') }}
)

{{ vote_counts('votes', ['condition', 'item_key']) }}
