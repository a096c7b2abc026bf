"""Finding video clips like an example."""

from __future__ import annotations

from ...engine.messages import tr
from ..framework import outputs
from ..framework import parameters as p
from ..framework.base import Tool
from ..framework.run import Run

COLUMNS = {"rank": int, "similarity": float, "motion": float, "colour": float, "clip": str, "problem": str}


class SimilarClips(Tool):
    NAME, GROUP = "similarclips", "similarity"

    def displayName(self) -> str:
        return tr("Rank similar video clips")

    def shortHelpString(self) -> str:
        return tr(
            "Choose this to find the clips whose motion and colours are most like an example's.\n"
            "A clip is a video file or a subfolder of frames. A moving camera dominates the motion."
        )

    def declare(self) -> list[p.Parameter]:
        return [
            p.file(
                "INPUT",
                tr("Folder of clips"),
                tr("Subfolders are searched too. Nothing is written there."),
                folder=True,
            ),
            p.file_or_folder("QUERY", tr("Example"), tr("A video, a folder of frames, or one frame of that folder.")),
            *p.advanced(
                p.number(
                    "MOTION",
                    tr("Share of motion"),
                    tr("1 ranks by motion alone, 0 by colour alone."),
                    default=0.5,
                    maximum=1,
                )
            ),
            p.feature_output(
                "OUTPUT",
                tr("Ranked clips"),
                tr("Clips that cannot be read come last, with the cause."),
                p.TABLE,
                optional=False,
            ),
        ]

    def work(self, run: Run) -> None:
        from ...engine.similarity.clips import rank_clips

        settings = run.settings
        found = rank_clips(
            settings.path("INPUT"), settings.path("QUERY"), motion=settings.number("MOTION"), job=run.job
        )
        rows = ((None, [rank, *clip]) for rank, clip in enumerate(found, 1))
        outputs.write_features(run, "OUTPUT", outputs.make_fields(COLUMNS), rows)
