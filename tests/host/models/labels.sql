-- jurybox has a model of this name too.
select 'the host' as owner
