-- A judge stands for its first call, so that repeats never pass for independent evidence.
{{ judgments_of('call_position = 1') }}
