"""The ids of questions that a release asked, and that are now gone or in another lesson."""

# By the lesson that used to ask it, each maps to the lesson that does today.
MOVED = {"11": {"positives_per_fit": "09a"}}

# Each maps to the question that stands in its place today, or to None.
REPLACED: dict[str, str | None] = {
    "rare_disease_precision": "precision_in_a_new_town",
    "f1_by_hand": "f1_from_counts",
    "precision_at_full_recall": "precision_when_all_found",
    "false_alarms_per_catch": "false_alarms_for_each_catch",
    "winner_at_the_edge": "reading_a_search",
    "includes_zero": "saving_against_the_need",
    "reading_a_gap": "saving_against_the_need",
    "audit_oversampling": "report_1_flaw",
    "mend_oversampling": "report_1_mended",
    "audit_selection": "report_2_flaw",
    "mend_selection": "report_2_mended",
    "audit_scaling": "report_3_flaw",
    "mend_scaling": None,
    "audit_positive_class": "report_4_flaw",
    "mend_positive_class": "report_4_mended",
    "audit_test_mix": "report_5_flaw",
    "mend_test_mix": "report_5_mended",
    "audit_groups": "report_6_flaw",
    "mend_groups": "report_6_mended",
    "too_good": "first_attempt",
    "protect_the_seller": "promise_to_sellers",
    "credit_gaps": "credit_training_gaps",
    "report_3_mended": None,
    "lowest_plausible_recall": "recall_to_promise",
    "votes_needed": "caught_by_a_small_lab",
}
