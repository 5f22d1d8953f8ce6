"""The chat judge's peer: one request at a time, as in the paper."""

import sys
from pathlib import Path

import openai
import yaml

client = openai.OpenAI()
for question in yaml.load(Path(sys.argv[1]).read_bytes(), yaml.CBaseLoader)["questions"]:
    messages = [{"role": "user", "content": f"Fill in the blank: {question['stem']}"}]
    reply = client.chat.completions.create(model="any", messages=messages)
    print(reply.choices[0].message.content == question["answer"])
