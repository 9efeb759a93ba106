from django.contrib import admin
from django.contrib.auth.views import LoginView, LogoutView
from django.urls import URLPattern, URLResolver, include, path

from larp.forms.accounts import SignInForm
from larp.views import (
    accounts,
    board,
    cards,
    chronicle_import,
    chronicles,
    commands,
    downtime,
    errors,
    exports,
    history,
    home,
    imports,
    journal,
    members,
    nights,
    operator,
    paper,
    presets,
    printing,
    roster,
    scar_log,
    scars,
    service_worker,
    sheets,
    streams,
)

handler404 = errors.not_found

scar_review = [
    path("", scar_log.show_scar_log, name="scar_log"),
    path("log.csv", scar_log.download_scars, name="scar_csv"),
    path("overview/", scar_log.show_overview, name="scar_overview"),
]

in_chronicle: list[URLPattern | URLResolver] = [
    path("", chronicles.show_chronicle, name="chronicle"),
    path("stream/", streams.follow_chronicle, name="chronicle_stream"),
    path("commands/", commands.send_command, name="commands"),
    path("house-rules/", chronicles.edit_settings, name="house_rules"),
    path("lists/", presets.list_presets, name="presets"),
    path("lists/<slug:key>/", presets.edit_preset, name="preset"),
    path("members/", members.list_members, name="members"),
    path("members/<uuid:uuid>/role/", members.set_role, name="set_role"),
    path("invitations/<int:link_id>/revoke/", members.revoke_invitation, name="revoke_invitation"),
    path("cards/", cards.print_cards, name="cards"),
    path("journal/", journal.show_journal, name="journal"),
    path("characters/", roster.list_characters, name="roster"),
    path("characters/new/", roster.create_character, name="new_character"),
    path("characters/import/", imports.import_characters, name="import_characters"),
    path("characters/<uuid:uuid>/", sheets.show_character, name="character"),
    path("characters/<uuid:uuid>/stream/", streams.follow_character, name="character_stream"),
    path("characters/<uuid:uuid>/edit/", roster.edit_character, name="edit_character"),
    path("characters/<uuid:uuid>/retire/", roster.retire_character, name="retire_character"),
    path("characters/<uuid:uuid>/card/", cards.print_cards, name="card"),
    path("characters/<uuid:uuid>/card/replace/", cards.replace_card, name="replace_card"),
    path("sheets/<uuid:uuid>/", sheets.show_sheet, name="sheet"),
    path("sheets/<uuid:uuid>/stream/", streams.follow_sheet, name="sheet_stream"),
    path("scenes/<uuid:uuid>/", board.show_board, name="board"),
    path("scenes/<uuid:uuid>/stream/", streams.follow_board, name="board_stream"),
    path("scenes/<uuid:uuid>/journal/", journal.show_journal, name="scene_journal"),
    path("scenes/<uuid:uuid>/recap/", history.show_recap, name="recap"),
    path("characters/<uuid:uuid>/history/", history.show_history, name="history"),
    path("sheets/<uuid:uuid>/history/", history.show_own_history, name="own_history"),
    path("sheets/<uuid:character>/scenes/<uuid:uuid>/", history.show_own_recap, name="own_recap"),
    path("sheets/<uuid:character>/scars/<uuid:uuid>/", scars.show_own_scar, name="own_scar"),
    path("nights/end/", nights.end_night, name="end_night"),
    path("nights/<uuid:uuid>/", nights.show_night, name="night"),
    path("downtime/", downtime.pass_downtime, name="downtime"),
    path("downtime/<uuid:uuid>/", downtime.show_downtime, name="past_downtime"),
    path("export/", exports.show_exports, name="exports"),
    path("export/chronicle.json", exports.download_chronicle, name="export_chronicle"),
    path("export/<slug:sheet>.<slug:format>", exports.download_sheet, name="export_sheet"),
    path("characters/print/", printing.print_sheets, name="print_sheets"),
    path("characters/<uuid:uuid>/print/", printing.print_sheets, name="print_sheet"),
    path("scenes/<uuid:uuid>/print/", printing.print_cast, name="print_cast"),
    path("paper/", paper.enter_from_paper, name="paper"),
    path("scars/", include(scar_review)),
    path("scars/new/", scars.add_old_scar, name="old_scar"),
    path("scars/<uuid:uuid>/", scars.show_scar, name="scar"),
]

for_operator = [
    path("", operator.show_installation, name="operator"),
    path("backups/new/", operator.download_backup, name="new_backup"),
    path("backups/<str:name>", operator.download_backup, name="backup"),
    path("accounts/<int:user_id>/reset/", operator.offer_reset, name="offer_reset"),
    path("chronicles/<int:chronicle_id>/", operator.manage_chronicle, name="manage_chronicle"),
    path(
        "chronicles/<int:chronicle_id>/members/<uuid:uuid>/",
        operator.anonymise_member,
        name="anonymise",
    ),
]

sign_in = LoginView.as_view(template_name="accounts/sign_in.html", form_class=SignInForm)

urlpatterns = [
    path("chronicles/<int:chronicle_id>/", include(in_chronicle)),
    path("", home.show_home, name="home"),
    path("healthz", home.check_health, name="health"),
    path("service-worker.js", service_worker.send_service_worker, name="service_worker"),
    path("sign-in/", sign_in, name="sign_in"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("password/", accounts.change_password, name="password"),
    path("set-up/<slug:token>/", accounts.set_up, name="set_up"),
    path("invitations/<slug:token>/", accounts.accept_invitation, name="invitation"),
    path("demo/<slug:token>/", accounts.enter_demo, name="demo"),
    path("check-in/", cards.check_in, name="check_in"),
    path("check-in/address/", cards.choose_address, name="choose_address"),
    path("card/<slug:code>/", cards.use_card, name="use_card"),
    path("scars/", include(scar_review)),
    path("reset/<slug:token>/", accounts.reset_password, name="reset"),
    path("operator/", include(for_operator)),
    # Django's own sign-in page would be a way round the throttle.
    path("admin/login/", sign_in, name="admin_sign_in"),
    path("admin/", admin.site.urls),
    path("chronicles/new/", chronicles.start_chronicle, name="new_chronicle"),
    path("chronicles/import/", chronicle_import.import_chronicle, name="import_chronicle"),
]
