from importlib import import_module

from django.apps import AppConfig


class Larp(AppConfig):
    name = "larp"

    def ready(self) -> None:
        # It listens for changes to accounts, which the shell makes too.
        import_module("larp.play.admin.sign_outs")
        # It ends a forgotten night before any write.
        import_module("larp.play.scenes.nights")
