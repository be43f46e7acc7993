"""From the clauses of a question, an answer or a criterion to what they ask and assert."""
