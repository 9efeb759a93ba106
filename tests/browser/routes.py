"""The routes that draw no page."""

DOWNLOADS = {"scar_csv", "export_chronicle", "export_sheet", "export_foes", "backup", "new_backup"}
DOWNLOADS |= {"papers_file", "return_file", "report_file"}
DOWNLOADS |= {"story_file", "own_story_file"}
BUTTONS = {"sign_out", "set_role", "revoke_invitation", "retire_character", "replace_card"}
BUTTONS |= {"remove_block", "remove_encounter", "report_ticks"}
# The demo has no visitors for the sweep of buttons to reach. test_visitors.py presses these.
FOR_VISITORS = {"dismiss_papers", "hand_over"}
NOT_PAGES = (
    DOWNLOADS
    | BUTTONS
    | FOR_VISITORS
    | {"offer_reset", "health", "admin_sign_in", "service_worker", "choose_address"}
    | {"offline_dialogs", "devices"}
)
