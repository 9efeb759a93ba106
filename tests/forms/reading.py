"""What a page's form would send, as a browser reads it."""

from html.parser import HTMLParser


class _Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self.select, self.textarea = [{}], None, None

    def handle_starttag(self, tag, attributes):
        given, form = dict(attributes), self.forms[-1]
        name, value = given.get("name"), given.get("value") or ""
        if tag == "form":
            self.forms.append({})
        elif tag == "input" and name and given.get("type") in ("checkbox", "radio"):
            form.setdefault(name, []).extend([value or "on"] * ("checked" in given))
        elif tag == "input" and name:
            form.setdefault(name, []).append(value)
        elif tag == "select":
            self.select = form.setdefault(name, [])
        elif tag == "option" and self.select is not None:
            if "selected" in given or not self.select:
                self.select[:] = [value]
        elif tag == "textarea":
            self.textarea = form[name] = [""]

    def handle_data(self, data):
        if self.textarea:
            self.textarea[0] = data.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.select = self.textarea = None


def untouched(response, field):
    """The form that has that field, as it would be sent if nobody touched it."""
    parser = _Forms()
    parser.feed(response.content.decode())
    return next(form for form in parser.forms if field in form)
