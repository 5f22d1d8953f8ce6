# swirl lessons: a list of text items and questions.
files: [lesson, lesson.yaml, lesson.yml]
questions: "[]"
where: {Class: mult_question}
stem: Output
options: AnswerChoices
split: ";"
answer: CorrectAnswer
paragraph: Output
preceding: {Class: text}
