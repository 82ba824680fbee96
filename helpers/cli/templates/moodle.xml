<?xml version="1.0" encoding="UTF-8"?>
{% macro html(tag, text) %}<{{ tag }} format="html"><text>{{ text | message }}</text></{{ tag }}>{% endmacro %}
<quiz>
{% for group in groups %}
{% set place = loop.index %}
<question type="category"><category><text>top/{{ title }}/Question {{ "%02d" % place }}</text></category></question>
{% for question in group %}
{% set exercise = question.exercise %}
<question type="{{ 'multichoice' if question.options else 'numerical' }}">
<name><text>Question {{ place }}, version {{ loop.index }}</text></name>
<questiontext format="html">
<text>{{ question.to_html(options=False, picture="@@PLUGINFILE@@/chart.png") }}</text>
{% if question.chart %}
<file name="chart.png" path="/" encoding="base64">{{ base64(question.chart.png).decode() }}</file>
{% endif %}
</questiontext>
{{ html("generalfeedback", exercise.reasoning) }}
<defaultgrade>1</defaultgrade>
{% if question.options %}
<single>true</single>
<shuffleanswers>true</shuffleanswers>
{% for word, meaning in question.options.items() %}
<answer fraction="{{ 100 if word == exercise.answer else 0 }}" format="html"><text>{{ meaning | message }}</text>{{ html("feedback", exercise.wrong.get(word, "")) }}</answer>
{% endfor %}
{% else %}
<answer fraction="100"><text>{{ exercise.answer | round(6) }}</text><tolerance>{{ "%f" % exercise.margin }}</tolerance></answer>
{% for slip in exercise.mistakes %}
<answer fraction="0"><text>{{ slip.gives | round(6) }}</text><tolerance>{{ "%f" % exercise.margin }}</tolerance>{{ html("feedback", slip.why) }}</answer>
{% endfor %}
{% endif %}
</question>
{% endfor %}
{% endfor %}
</quiz>
