select support_bucket, verdict_position, track_record
from {{ ref('jurybox', 'track_records') }}
semi join {{ ref('jurybox', 'stored_rule') }} using (policy)
