-- What are the jury's three most common mistakes under each condition?
select condition, gold, label as verdict, n_items, share_of_gold
from confusion
where decider = 'jury' and label <> gold
qualify row_number() over (partition by condition order by n_items desc, gold asc, label asc) <= 3
order by condition asc, n_items desc
