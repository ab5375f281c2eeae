"""A certificate as a page for a reviewer who is no statistician, and in brief for a notebook."""

import io
from datetime import date
from importlib.metadata import version
from pathlib import Path

from floorcert._core.page import render
from floorcert.certificate.result import Certificate
from floorcert.certificate.text import stated

TEMPLATES = Path(__file__).parent / "templates"


def brief(result: Certificate) -> str:
    return render(TEMPLATES / "brief.html.j2", result=result)


def whole(result: Certificate, command: str | None) -> str:
    from floorcert.certificate import plots

    plot = io.BytesIO()
    plots.certificate(result, notes=False).savefig(plot, format="png")
    return render(
        TEMPLATES / "evidence.html.j2",
        result=result,
        command=command,
        plot=plot.getvalue(),
        stated=stated,
        today=date.today().isoformat(),
        version=version("floorcert"),
    )
