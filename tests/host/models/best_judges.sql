select judge
from {{ ref('jurybox', 'judge_accuracy') }}
where slice = 'all'
qualify accuracy = max(accuracy) over ()
