# Three simulated judges.
judgments: judgments.csv
item: item
judge: judge
label: label
gold: gold
factors: [prompt]
target_accuracy: 0.95
