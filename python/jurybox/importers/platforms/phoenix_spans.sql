select
    n,
    'item' as kind,
    r['contextspanid'] as subject,
    r['contexttraceid'] as alias,
    -- Often only the root span of a trace names the session.
    coalesce(max(r['attributessessionid']) over (partition by r['contexttraceid']), alias) as conversation,
    r['attributesinputvalue'] as input,
    r['attributesoutputvalue'] as output
from records
