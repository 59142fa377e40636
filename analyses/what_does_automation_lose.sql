-- If the certified rule runs unattended, which true labels slip through under another verdict?
select verdict as label, n_gold, n_lost, loss_rate, n_accepted, accuracy as accuracy_when_accepted
from accept_rules
order by loss_rate desc
