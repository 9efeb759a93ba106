"""Editing a character through her page."""

import re


def form_values(page):
    """What a browser would send back if nothing were touched."""
    inputs = r'<input type="(?!checkbox)\w+" name="([^"]+)"(?: value="([^"]*)")?'
    values = dict(re.findall(inputs, page))
    values |= dict(re.findall(r'<textarea name="([^"]+)"[^>]*>\n(.*?)</textarea>', page, re.S))
    values |= dict(re.findall(r'<select name="([^"]+)".*?value="([^"]*)" selected', page, re.S))
    return values | dict.fromkeys(re.findall(r'checkbox" name="([^"]+)"[^>]* checked', page), "on")


def edit(sept, character, **changes):
    uuid = sept.find(character).uuid
    shown = form_values(sept.storyteller.reads("edit_character", uuid))
    return lambda: sept.storyteller.post(sept.url("edit_character", uuid), shown | changes)
