"""Installing the pretrained network."""

from __future__ import annotations

from ...engine.messages import tr
from ..framework import parameters as p
from ..framework.base import Tool
from ..framework.run import Run


class InstallNetwork(Tool):
    NAME, GROUP, NEEDS = "installnetwork", "search", ("numba",)

    def displayName(self) -> str:
        return tr("Install the network for people")

    def shortHelpString(self) -> str:
        return tr(
            "Choose this once, before a search: with a small pretrained network, people are listed sooner.\n"
            "It downloads 47 MB from huggingface.co and checks them. No other tool uses the internet."
        )

    def declare(self) -> list[p.Parameter]:
        hint = tr("For a computer that is offline: a copy of model.safetensors of timm/resnet18.a1_in1k.")
        return [p.file("FILE", tr("Network file"), hint, optional=True)]

    def work(self, run: Run) -> None:
        from ...engine.people.weights import install_network

        path = install_network(run.settings.path("FILE") or None, job=run.job)
        run.job.on_note(tr("The network is installed in {path}.", path=path))
