{{ judgments_of('call_position > 1' if study_names('repeat') else 'false') }}
