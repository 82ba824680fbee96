import numpy as np

from helpers._inputs import Array

from .._kinds import Choice, Code, Mistake, Number


def kappa(first: Array, second: Array) -> float:
    agreement = np.mean(first == second)
    both_yes = np.mean(first) * np.mean(second)
    both_no = (1 - np.mean(first)) * (1 - np.mean(second))
    chance = both_yes + both_no
    return float((agreement - chance) / (1 - chance))


def _by_chance(first: Array, second: Array) -> float:
    return float(first.mean() * second.mean() + (1 - first.mean()) * (1 - second.mean()))


def _beyond(chance: float, first: Array, second: Array) -> float:
    return float((np.mean(first == second) - chance) / (1 - chance))


EXERCISES = [
    Number(
        id="every_ticket_counts",
        asked_with="250 70 153",
        answer=153 / 250,
        decimals=2,
        formula="153 / 250",
        figures={
            250: "all the messages",
            153: "the right answers",
            70: "the answers that could not be read",
            180: "the answers that could be read",
            27: "the readable answers that were wrong",
        },
        mistakes=[
            Mistake(
                "unread-dropped",
                153 / 180,
                "That is the accuracy on the readable answers alone. The other messages still"
                " needed an answer.",
            ),
            Mistake(
                "unread-counted-right",
                (153 + 70) / 250,
                "That counts the unreadable answers as right. Count them as wrong.",
            ),
            Mistake(
                "unread-as-a-coin",
                (153 + 35) / 250,
                "That gives half marks for each unreadable answer. Give none.",
            ),
            Mistake(
                "coverage-for-accuracy",
                180 / 250,
                "That is the coverage, the share that could be read. Some of those were wrong.",
            ),
            Mistake(
                "unread-taken-twice",
                (153 - 70) / 250,
                "That takes the unreadable answers away from the right ones. They were never"
                " among them.",
            ),
            Mistake(
                "unread-added-twice",
                153 / 320,
                "That adds the unreadable answers to the 250, which already includes them.",
            ),
        ],
        hints=[
            "How many messages needed an answer?",
            "An unreadable answer stays in the bottom of the fraction, and not in the top.",
        ],
        reasoning=(
            "153 of the 250 messages got a right answer, which is 0.61. Dropping the 70 would give"
            " 0.85, and would reward the prompt for every message that it did not answer."
        ),
    ),
    Choice(
        id="thirty_wordings",
        answer="lower",
        wrong={
            "same": (
                "The model was not fitted, but the prompt was chosen to suit those messages. A"
                " choice that is made by looking at results is partly luck."
            ),
            "higher": (
                "More messages make a result more certain, and do not raise it. What did she keep,"
                " out"
                " of all her tries?"
            ),
        },
        hints=[
            "Suppose that all thirty prompts were equally good. Would they score the same?",
            "In lesson 09, how did one sample's cheapest threshold do on a new sample?",
        ],
        reasoning=(
            "The best of thirty prompts is partly the luckiest, and it will not have the same luck"
            " on new messages. They were her validation rows, and she still needs a test."
        ),
    ),
    Number(
        id="behind_the_count",
        asked_with="0.74 0.17 0.29",
        answer=(0.29 - 0.17) / (0.74 - 0.17),
        decimals=2,
        formula="(0.29 - 0.17) / (0.74 - 0.17)",
        figures={
            0.57: "recall minus the FPR",
            0.29: "the share that the judge flagged",
            0.74: "the judge's recall",
            0.17: "the judge's FPR",
        },
        mistakes=[
            Mistake(
                "count-believed",
                0.29,
                "That is the share that the judge flagged, including its false alarms. Correct it.",
            ),
            Mistake(
                "false-alarms-only",
                0.29 - 0.17,
                "That is the top of the fraction. Now divide by recall minus the FPR.",
            ),
            Mistake(
                "misses-only",
                0.29 / 0.74,
                "That allows for the misses, and not for the false alarms. Bring in the FPR.",
            ),
            Mistake(
                "divided-by-recall",
                (0.29 - 0.17) / 0.74,
                "That divides by recall alone. The FPR comes off the bottom as well as the top.",
            ),
            Mistake(
                "fpr-off-the-bottom-only",
                0.29 / (0.74 - 0.17),
                "That takes the FPR off the bottom only. It comes off the flagged share too.",
            ),
            Mistake(
                "fpr-added-below",
                (0.29 - 0.17) / (0.74 + 0.17),
                "That divides by recall plus the FPR. Divide by the gap between them.",
            ),
            Mistake(
                "run-forwards",
                0.29 * 0.74 + 0.71 * 0.17,
                "That is what the judge would flag if 0.29 were the true share. Go the other way.",
            ),
            Mistake(
                "no-brackets",
                0.29 - 0.17 / 0.74 - 0.17,
                "Python divides before it subtracts. Put brackets round the top, and round the"
                " bottom.",
            ),
        ],
        hints=[
            "Even with no wrong replies at all, the judge would flag some. Take that share away.",
            "Divide what is left by the gap between recall and FPR.",
        ],
        reasoning=(
            "(0.29 - 0.17) / (0.74 - 0.17) = 0.21. This judge overcounts, because its false alarms"
            " among the many good replies outnumber its misses among the few wrong ones."
        ),
    ),
    Choice(
        id="a_new_chatbot",
        answer="subtler",
        wrong={
            "rarer": (
                "That is the change that the correction is made for. Recall and FPR are each"
                " measured within one class, so the mix of classes does not move them."
            ),
            "busier": (
                "The correction works on shares, so the number of replies does not bias it. More"
                " of them would narrow its interval."
            ),
        },
        hints=[
            "Which two figures does the correction carry over from the checked rows?",
            "Which change would move one of those two?",
        ],
        reasoning=(
            "Errors that are harder to notice lower the judge's recall. The correction still uses"
            " the old recall, so"
            " it reports too few wrong replies, and the chatbot seems to have improved. Check a"
            " fresh sample whenever the thing being judged changes."
        ),
    ),
    Code(
        id="kappa",
        answer=kappa,
        cases=[
            ([1, 0, 0, 0, 0], [1, 1, 0, 0, 0]),
            ([1, 1, 1, 0, 1, 0], [1, 0, 0, 0, 0, 1]),
            ([1, 0, 1, 1, 0, 1, 1], [1, 0, 1, 1, 0, 1, 1]),
            ([0, 1, 0, 0, 1, 0, 0, 1], [0, 0, 0, 0, 0, 0, 0, 0]),
            ([1, 1, 0, 1, 1, 1, 0, 1, 1, 0], [1, 0, 0, 1, 0, 1, 0, 1, 1, 1]),
        ],
        mistakes=[
            Mistake(
                "plain-agreement",
                lambda a, b: np.mean(a == b),
                "That is the plain agreement. Now allow for what chance would give.",
            ),
            Mistake(
                "chance-itself",
                _by_chance,
                "That is the agreement expected by chance. Kappa says how far they get beyond it.",
            ),
            Mistake(
                "chance-is-a-half",
                lambda a, b: _beyond(0.5, a, b),
                "That takes chance agreement to be one half. It depends on how often each says 1.",
            ),
            Mistake(
                "chance-of-yes-only",
                lambda a, b: _beyond(a.mean() * b.mean(), a, b),
                "That allows for both saying 1 by chance. They also agree when both say 0.",
            ),
            Mistake(
                "chance-of-no-only",
                lambda a, b: _beyond((1 - a.mean()) * (1 - b.mean()), a, b),
                "That allows for both saying 0 by chance. They also agree when both say 1.",
            ),
            Mistake(
                "one-share-for-both",
                lambda a, b: _beyond(_by_chance(a, a), a, b),
                "That uses the first labeller's share of 1s for both. Each has their own.",
            ),
            Mistake(
                "not-rescaled",
                lambda a, b: np.mean(a == b) - _by_chance(a, b),
                "That is the gain over chance. Divide it by the most that could be gained.",
            ),
            Mistake(
                "divided-by-chance",
                lambda a, b: np.mean(a == b) / _by_chance(a, b) - 1,
                "That divides by the chance agreement. Divide by the room above it, `1 - chance`.",
            ),
            Mistake(
                "brackets-lost",
                lambda a, b: np.mean(a == b) - _by_chance(a, b) / (1 - _by_chance(a, b)),
                "That divides only `chance`. Put brackets round `agreement - chance`.",
            ),
        ],
        hints=[
            "`np.mean(first == second)` is the agreement, and `np.mean(first)` is a share of 1s.",
            "For chance, multiply their two shares of 1s. Do the same for 0s, and add.",
            "Return `(agreement - chance) / (1 - chance)`.",
        ],
        reasoning=(
            "Kappa is the share of the way from chance agreement to perfect agreement. It treats"
            " the two labellers alike, so neither has to be the truth."
        ),
    ),
]
