{%- set topics = {
    'study': {
        'run_info': 'What was built, from what, and is it stale?',
        'data_issues': 'Is the data sound?',
        'items': 'What is known of each item?',
        'labels': 'What is the scale?',
        'condition_levels': 'Which prompt is which?',
        'judgment_details': 'What did each judge answer?',
    },
    'policy': {
        'recommendation': 'What should I use?',
        'recommended_accuracy': 'Where is the recommendation weak?',
        'gold_sensitivity': 'How much rests on corrected or tied gold?',
        'policy_leaderboard': 'One judge or a jury?',
        'policy_members': 'Who is in each policy?',
        'recommended_verdicts': 'What did the recommendation say of each item?',
        'cost_frontier': 'What does accuracy cost?',
        'panel_sizes': 'How many judges are enough?',
        'judge_drops': 'Which judge could go?',
        'answer_meanings': 'What does each answer really mean?',
        'policy_weights': 'What did the learned policies learn?',
        'cascade_steps': 'Whom does the cascade ask?',
        'cascade_stops': 'When does the cascade stop?',
    },
    'acceptance': {
        'accept_policy': 'What can be accepted unseen?',
        'accept_rules': 'Which verdicts does the rule accept?',
        'accept_curve': 'What would another threshold accept?',
        'routed_items': 'Where does each unlabelled item go?',
    },
    'jury': {
        'jury_verdicts': 'What did the jury say of each item?',
        'jury_accuracy': 'Where does pooling help?',
        'condition_pivot': 'How do the prompts look side by side?',
        'jury_diagnostics': 'Why does pooling help, or fail to?',
        'judge_accuracy': 'How often is each judge right?',
        'judge_scorecard': 'What is each judge like?',
        'judge_pairs': 'Which judges err together?',
        'confusion': 'What is mistaken for what?',
        'error_direction': 'Do errors run high or low?',
        'suspect_gold': 'Which gold may be wrong?',
    },
    'catching': {
        'catch_rates': 'How many failures are caught, and at how many false alarms?',
        'catch_comparisons': 'Which prompt catches them better?',
    },
    'signal': {
        'signal_summary': 'Does the cheap signal follow gold?',
        'signal_by_gold': 'How is the signal spread under each gold?',
        'signal_crosstab': 'Where do the signal and gold part?',
    },
    'comparisons': {
        'comparisons': 'Which prompt or judge is better?',
        'best_conditions': 'How good is the best prompt, without its luck?',
        'factor_effects': 'What does each part of a prompt add?',
        'slice_effects': 'On which items does it add that?',
        'power_curve': 'How many more labels would tell?',
    },
    'confidence': {
        'confidence_buckets': "Does the jury's confidence mean accuracy?",
        'risk_coverage': "How right are the jury's surest verdicts?",
        'confidence_diagnostics': "Which score ranks the jury's verdicts best?",
        'confidence_thresholds': 'What do round thresholds give?',
        'confidence_isolation': 'Is it the score or the prompt that is at fault?',
        'policy_confidence_buckets': "Does the recommendation's confidence mean accuracy?",
        'policy_risk_coverage': "How right are the recommendation's surest verdicts?",
        'policy_confidence_diagnostics': "Which score ranks the recommendation's verdicts best?",
    },
    'raters': {
        'human_parity': 'Is the judge as good as a person?',
        'rater_summary': 'How far do people agree?',
        'rater_agreement': 'How far does each person agree with the rest?',
    },
    'scores': {
        'score_leaderboard': 'Whose numeric scores should I use?',
        'score_policy_members': 'Who is in each way of scoring?',
        'score_agreement': 'Do numeric scores follow gold?',
        'recommended_agreement': 'Where are the recommended scores weak?',
        'score_comparisons': 'Whose scores follow it more closely?',
    },
    'orders': {
        'position_bias': 'Does the order of a pair matter?',
        'order_counts': 'How often is each judge right in each order?',
    },
    'repeats': {
        'judge_stability': 'Does a judge give the same answer twice?',
        'repeat_curve': 'What does asking it again gain?',
        'unstable_items': 'On which items does it change its mind?',
    },
    'systems': {
        'system_scores': 'How good are my systems?',
        'system_comparisons': 'Is one system better than another?',
        'system_ranks': 'How do the systems rank?',
        'system_judges': 'Which judge flatters which system?',
        'system_measures': 'What are the systems measured by?',
        'system_ratings': 'How do the systems rank in battles?',
        'rating_comparisons': 'Does one system beat another?',
        'self_preference': 'Does a judge favour its own system?',
        'unlabelled_items': 'What should be labelled next?',
    },
    'filing': {
        'filing_summary': 'What was replayed?',
    },
} -%}

select
    marts.table_name,
    marts.topic,
    marts.question,
    coalesce(marts.n_rows, count(*) over ()) as n_rows
from (
    values
    {% for topic, questions in topics.items() -%}
        {% for name, question in questions.items() -%}
            (
                '{{ name }}', '{{ topic }}', {{ sql_text(question) }},
                (select count(*) from {{ ref('jurybox', 'study_items' if name == 'items' else name) }})
            ),
        {% endfor %}
    {%- endfor -%}
    ('table_index', 'study', 'Which table answers my question?', null)
) as marts (table_name, topic, question, n_rows)
