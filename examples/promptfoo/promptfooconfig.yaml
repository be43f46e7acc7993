# The echo provider replies with the prompt, so this runs without a key.
# To grade a model, name its provider and change the prompt to "{{question}}".
prompts:
  - "{{canned_answer}}"
providers:
  - echo
defaultTest:
  assert:
    - type: python
      value: file://tkg_assert.py
      config: {today: "2026-01-15"}  # also capture, known_at and grace
tests:
  - description: passes
    vars: {question: "Who headed the WTO in 2010?", canned_answer: Pascal Lamy}
  - description: fails, because he had left by the time of asking
    vars: {question: "Who heads the WTO?", asked_at: "2024-03-12", canned_answer: Pascal Lamy}
  - description: is insufficient, because the capture has no such timeline
    vars: {question: "Who is the mayor of Lilliput?", canned_answer: Flimnap}
