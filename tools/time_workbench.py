"""Times the workbench on screen, for `tools.benchmark`."""

from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from tools.browser import chromium, running_lab

# Each is timed inside the page, up to the frame in which its text, picture and table all show.
_TIMED = """async ([action, run]) => {
    const text = selector => [...document.querySelectorAll(selector)]
        .filter(element => element.checkVisibility({visibilityProperty: true}))
        .map(element => element.alt ?? element.textContent);
    const start = performance.now();
    let shown;
    if (action === 'drill-down') {
        const cell = document.querySelectorAll('.wnb-groups tbody tr')[1 + run].cells[0];
        const papers = text('.wnb-papers tbody')[0];
        shown = () => text('.wnb-detail img')[0]?.includes(cell.textContent)
            && (text('.wnb-papers tbody')[0] ?? papers) !== papers;
        cell.click();
    } else {
        const menu = document.querySelector('.wnb-prediction select:has(option[value=outlier])');
        const before = ['.wnb-summary', '.wnb-groups tbody'].map(part => [part, text(part)[0]]);
        shown = () => before.every(([part, old]) => (text(part)[0] || old) !== old);
        menu.value = menu.value === 'outlier' ? 'normal' : 'outlier';
        menu.dispatchEvent(new Event('change', {bubbles: true}));
    }
    while (!shown()) await new Promise(resolve => setTimeout(resolve, 10));
    await new Promise(requestAnimationFrame);
    return (performance.now() - start) / 1000;
}"""


def _measure(page: Page, runs: int) -> dict[str, float]:
    page.locator(".wnb-groups tbody tr").nth(5).wait_for(timeout=90_000)

    def seconds(action: str, run: int) -> float:
        page.wait_for_timeout(2000)
        return page.evaluate(_TIMED, [action, run])

    actions = "drill-down", "option change"
    return {action: median(seconds(action, run) for run in range(runs)) for action in actions}


def time_workbench(files: tuple[Path, Path], folder: Path, runs: int = 7) -> None:
    """Print the median time of each action, on an IND truth and prediction."""
    with running_lab(folder) as lab, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        lab.run_cells(page, f"import whoiswho_nb as wnb\nwnb.workbench(*{list(map(str, files))!r})")
        for action, seconds in _measure(page, runs).items():
            print(f"workbench, {action}: {seconds:.2f} s")
