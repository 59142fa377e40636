select record.support_bucket::integer as support_bucket, label_position as verdict_position, record.track_record
from (select unnest(records) as record from {{ ref('jurybox', 'certificate') }})
cross join {{ ref('jurybox', 'stg_sides') }}
inner join {{ ref('jurybox', 'scale') }} on record.verdict_kind = {{ either_side('label_position') }}
order by all
