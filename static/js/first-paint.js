// Not a module, since those run after the first paint, and the theme would flash.
document.documentElement.classList.add("scripted");
document.documentElement.classList.toggle("light", /(^|; )theme=light/.test(document.cookie));
