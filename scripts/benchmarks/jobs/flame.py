"""fold-flame."""

from ..model import Job
from .stacks import GENERIC, OTHER_SHAPES, SHUFFLED, SORTED

JOBS = [
    Job("fold-flame {}", SORTED, is_headline=True, most_wc=15, most_mib=256),
    Job("fold-flame {}", SHUFFLED, most_wc=30, most_mib=256),
    *(Job(f"fold-flame {options} {{}}", SORTED, most_wc=15, most_mib=256)
      for options in ["-f text", "--icicle --width 4000", "--base {dir}/base"]),
    Job("fold-flame --reverse {}", SORTED),
    *(Job("fold-flame {}", shape) for shape in [GENERIC, *OTHER_SHAPES]),
]
