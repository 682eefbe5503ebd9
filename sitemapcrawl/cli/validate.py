import json
import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sitemapcrawl.cli.flags import SwitchesTakeValues, flag_for
from sitemapcrawl.report.safety import printable
from sitemapcrawl.wording import counted

if TYPE_CHECKING:
    from sitemapcrawl.audit.validation import Validation

SHOWN_OF_A_CHECK = 20
CONNECTION_OPTIONS = ("headers", "auth", "user_agent", "timeout", "verify_tls")


@click.command("validate", cls=SwitchesTakeValues, params=list(map(flag_for, CONNECTION_OPTIONS)))
@click.argument("target", metavar="FILE_FOLDER_OR_URL")
@click.option("--json", "as_json", is_flag=True, help="Print every finding, as JSON.")
def command(target: str, as_json: bool, **given: Any) -> None:
    """Check sitemap files against the protocol. Exits 1 on an error."""
    validation = _validation_of(target, given)
    severities = (_print_json if as_json else _print_text)(validation)
    raise SystemExit(1 if severities["error"] else 0)


def _validation_of(target: str, given: dict[str, Any]) -> "Validation":
    if not target.lower().startswith(("http://", "https://")):
        from sitemapcrawl.audit.validation import LocalValidation

        return LocalValidation(Path(target))
    from sitemapcrawl.cli.states import options_from
    from sitemapcrawl.jobs.remote_validation import RemoteValidation

    return RemoteValidation(options_from(given | {"url": target}, *CONNECTION_OPTIONS))


def _print_json(validation: "Validation") -> Counter[str]:
    """As they come, since there may be one for each of a million URLs."""
    from sitemapcrawl.audit.check import as_json

    severities: Counter[str] = Counter()
    write = sys.stdout.write
    write('{"findings": [')
    for finding in validation:
        record = as_json(finding)
        write(f"{',' * bool(severities)}\n  {json.dumps(record)}")
        severities[record["severity"]] += 1
    write(f'], "urls": {validation.urls}}}\n')
    return severities


def _print_text(validation: "Validation") -> Counter[str]:
    from sitemapcrawl.audit.check import CHECKS, SEVERITIES

    counts: Counter[str] = Counter()
    severities: Counter[str] = Counter()
    for finding in validation:
        check = CHECKS[finding.check]
        counts[check.name] += 1
        severities[check.severity] += 1
        if counts[check.name] <= SHOWN_OF_A_CHECK:
            # The line is in the file itself when its content is at fault, else in the file that names the thing.
            is_inside = (
                finding.check in ("sitemap-malformed", "sitemap-namespace", "sitemap-too-large") or not finding.source
            )
            place = f"{finding.url if is_inside else finding.source}{f':{finding.line}' * bool(finding.line)}"
            click.echo(
                printable(
                    f"{place}: {check.severity} {check.name}: {'' if is_inside else f'{finding.url}: '}{finding.detail}"
                )
            )
    for name, count in counts.items():
        more = f" ({count - SHOWN_OF_A_CHECK:,} more; --json prints all)" * (count > SHOWN_OF_A_CHECK)
        click.echo(f"To fix {name}{more}: {CHECKS[name].fix}")
    found = ", ".join(counted(severities[severity], severity) for severity in SEVERITIES)
    click.echo(
        f"Read {counted(validation.urls, 'URL')} in {counted(len(validation.inspection.files), 'file')}: {found}"
    )
    return severities
