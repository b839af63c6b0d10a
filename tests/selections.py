"""The folders, modules and tests that get each marker, by their paths under `tests/`.

A single test can also be marked `slow` or `postgres` where it is written.
"""

# These start a browser, a server or many other processes, so `scripts/test --quick` omits them.
SLOW = (
    "browser/",
    "webkit/",
    "network/",
    "upgrade/",
    "journal/images/test_images.py",
    "journal/sso/",
    "kept/test_formats.py",
    "scorepad/api/test_served.py",
    "scorepad/backups/test_daily_backups.py",
    "scorepad/config/test_settings.py",
    "scorepad/config/test_static_files.py",
    "scorepad/management/test_launchers.py",
    "scorepad/management/test_upgrading.py",
    "scorepad/server/",
    "scorepad/transfer/test_commands.py",
)

# Most tests that use the database play whole games through the pages, and together take minutes.
# So they are all `slow` except these, which touch each part of the product.
QUICK_WITH_DATABASE = (
    "journal/corrections/test_corrections.py",
    "journal/corrections/test_people.py",
    "journal/filters/test_refusals.py",
    "journal/keepsakes/test_memories.py",
    "journal/language/test_locales.py",
    "journal/nights/test_dates.py",
    "journal/search/test_finding.py",
    "journal/shelf/test_ratings.py",
    "journal/stats/test_counting.py",
    "journal/stats/test_highlights.py",
    "journal/views/test_accounts.py",
    "journal/views/test_members.py",
    "journal/views/test_several_journals.py",
    "scorepad/arboretum/test_on_the_pad.py",
    "scorepad/away/test_arrival.py",
    "scorepad/away/test_kit.py",
    "scorepad/forms/test_correcting.py",
    "scorepad/forms/test_sheet_numbers.py",
    "scorepad/management/test_commands.py::test_no_migration_is_missing",
    "scorepad/pads/test_doubts.py",
    "scorepad/pads/test_edits.py",
    "scorepad/pads/test_running_score.py",
    "scorepad/pads/test_starting.py",
    "scorepad/pads/test_state.py",
    "scorepad/scoring/test_ties.py",
    "scorepad/transfer/readers/test_bgg.py",
    "scorepad/transfer/readers/test_bgstats.py",
    "scorepad/transfer/writing/test_importing.py",
    "scorepad/translation/test_away.py",
    "scorepad/views/test_welcome.py",
)

# `.ci/run` runs these again on PostgreSQL.
POSTGRES = (
    # Every kind of page, and every kind of change, sends its SQL at least once.
    "project/test_any_evening.py",
    "project/test_unmarked_pages.py",
    # Locks, and writers that overlap.
    "scorepad/forms/test_correcting.py",
    "scorepad/pads/test_edits.py",
    "scorepad/pads/test_starting.py",
    "scorepad/server/test_crowds.py",
    # Searching, and the order of what is found.
    "journal/filters/test_any_filter.py",
    "journal/filters/test_refusals.py",
    "journal/search/",
    # Decimals, lengths and characters that SQLite would let pass.
    "journal/shelf/test_boxes.py",
    "journal/views/test_accounts.py",
    "scorepad/api/test_served.py",
    "scorepad/away/test_arrival.py",
    "scorepad/scoring/test_results.py",
    "scorepad/transfer/readers/test_refusals.py",
    "scorepad/transfer/test_any_file.py::test_a_spoilt_log_is_imported_whole_or_not_at_all[archive]",
    "scorepad/transfer/test_any_file.py::test_a_spoilt_log_is_imported_whole_or_not_at_all[bgstats]",
    "scorepad/transfer/test_any_file.py::test_a_spoilt_shelf_can_be_browsed_or_is_refused[bgstats]",
    # Bulk writes, and the constraints that merging must keep.
    "journal/corrections/",
    "journal/sso/test_accounts.py::test_another_accounts_identity",
    "scorepad/server/test_jobs.py::test_an_import_an_export_and_an_undo",
    "scorepad/transfer/exporting/",
    "scorepad/transfer/test_every_field.py",
    "scorepad/transfer/writing/",
    # Migrations and backups.
    "kept/test_every_field.py",
    "kept/test_formats.py::test_a_backup[format-1]",
    "kept/test_goals_filters.py",
    "kept/test_mended_records.py",
    "kept/test_split_scenarios.py",
    "scorepad/backups/test_copies.py",
    "scorepad/management/test_upgrading.py::test_a_failed_upgrade",
    "scorepad/server/test_restoring.py::test_a_listed_copy",
    "scorepad/config/test_settings.py::test_a_journal_that_moved_to_postgresql",
    "scorepad/transfer/test_commands.py::test_a_backup_moves_a_journal_from_sqlite",
    "scorepad/transfer/test_commands.py::test_a_database_from_a_newer_version",
    "scorepad/transfer/test_commands.py::test_restoring_checks_the_zip",
    "scorepad/transfer/test_commands.py::test_the_database_is_copied_before_a_migration",
    # NOTIFY, and losing the connection.
    "scorepad/server/test_streams.py::test_a_stream_hears_of_an_edit_at_another_process",
    "scorepad/server/test_streams.py::test_an_outage_of_postgresql",
)
