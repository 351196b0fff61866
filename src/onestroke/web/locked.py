"""The page that a browser gets when it comes without the token."""

from html import escape

from fastapi import Request
from fastapi.responses import HTMLResponse

from onestroke.base.messages import LANGUAGES, Message, translate

# The form has no action, so the browser keeps the `#` part of the address, which holds the board.
_PAGE = """<!doctype html>
<html lang="{lang}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>onestroke</title>
<link rel="stylesheet" href="css/theme.css">
<link rel="stylesheet" href="css/locked.css">
<body data-view="locked">
<form>
  <h1>{0}</h1>
  <label for="token">{1}</label>
  <input id="token" name="token" required autocomplete="off" autocapitalize="off">
  <button>{2}</button>
  <p>{3}</p>
</form>
"""


def locked_page(request: Request) -> HTMLResponse:
    accepted = (tag.strip()[:2] for tag in request.headers.get("accept-language", "").split(","))
    lang = next((tag for tag in accepted if tag in LANGUAGES), "en")
    wrong = "token" in request.query_params
    sentences = (
        Message("That is not this server's token") if wrong else Message("This page needs a token"),
        Message("Paste the address that the server printed. Each start makes a new one."),
        Message("Open the page"),
        Message("Any board in your link will still be there."),
    )
    said = (escape(translate(sentence, lang)) for sentence in sentences)
    return HTMLResponse(_PAGE.format(*said, lang=lang), 403)
