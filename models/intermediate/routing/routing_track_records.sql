select support_bucket, verdict_position, track_record
from {{ ref('track_records') }}
semi join {{ ref('routing_policy') }} using (policy)
