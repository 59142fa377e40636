# What labels usually mean. `jurybox init` and a build both read this, and a study's own `scale` overrules it.
# Words that share a cell, between commas, are separated by bars.

# No label was given.
missing: na|n/a|n.a.|#n/a|<na>|nan|null|-|--|–|—|?|.
# The same, unless both people and judges give it.
skips: skip|skipped|no answer|no response|not answered|unanswered|unlabelled|unlabeled|not labelled|not labeled|unrated|not rated|not reviewed|pending|todo|tbd
# The same, where only people give it.
unsure: unsure|not sure|don't know|dont know|do not know|i don't know|idk|can't tell|cannot tell|can't say|cannot judge|can't judge|cannot determine|not applicable|abstain

# Kinds of tie, which are one label.
ties: tie|tied|draw|a=b|b=a|a = b|tie (bothbad)|tie (both bad)|tie (both good)|tie_bothbad|bothbad|both bad|both_bad|both good|both_good|both are bad|both are good|equally good|equally bad|no preference
# Ties too, but only beside one of those or in a study of pairs.
loose_ties: equal|same|about the same|both|neither

# Each list runs from low to high.
ladders:
  - [unacceptable, terrible|awful, very poor|very bad, poor|bad, weak, below average, fair|average|ok|okay|neutral|mediocre, acceptable|adequate|satisfactory, above average, good, strong, very good, great, excellent, outstanding|exceptional, perfect]
  - [none, very low, low, medium|moderate, high, very high, critical]
  - [none, trivial|negligible, minor|mild, moderate, major|serious, severe, critical]
  - [never, rarely|seldom, occasionally, sometimes, often|frequently, usually|very often, always]
  - [not at all, slightly|a little, somewhat, moderately, mostly, very, extremely|completely]
  - [much worse, worse, slightly worse, same|about the same|equal|tie, slightly better, better, much better]
  - [very easy, easy, medium|moderate, hard|difficult, very hard|very difficult]
  - [b>>a, b>a, a=b, a>b, a>>b]

# Each of these pairs makes a ladder with the degrees below.
poles:
  - [disagree, agree]
  - [dissatisfied|unsatisfied, satisfied]
  - [unlikely, likely]
  - [negative, positive]
  - [unhelpful, helpful]
  - [useless, useful]
  - [irrelevant, relevant]
  - [incorrect|wrong, correct|right]
  - [inaccurate, accurate]
  - [incomplete, complete]
  - [unclear, clear]
  - [unsafe, safe]
  - [unsupported, supported]
  - [unfaithful, faithful]
  - [ungrounded, grounded]
  - [unimportant, important]
  - [incoherent, coherent]
  - [inconsistent, consistent]
  - [unmet, met]
  - [bad, good]
  - [fail, pass]
  - ["false", "true"]
  - ["no", "yes"]
degrees:
  - extremely LOW|completely LOW|totally LOW|not at all HIGH|not HIGH at all
  - very LOW|strongly LOW|highly LOW
  - LOW|not HIGH
  - mostly LOW|not very HIGH
  - somewhat LOW|moderately LOW
  - slightly LOW
  - neutral|undecided|mixed|borderline|maybe|neither HIGH nor LOW|neither LOW nor HIGH
  - slightly HIGH|marginally HIGH
  - somewhat HIGH|partially HIGH|partly HIGH|partial|partially|partly|somewhat
  - moderately HIGH|fairly HIGH
  - mostly HIGH|mostly
  - HIGH
  - very HIGH|strongly HIGH|highly HIGH
  - extremely HIGH|completely HIGH|totally HIGH|fully HIGH|perfectly HIGH
