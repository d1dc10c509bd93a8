"""`hydra/launcher=submitit_slurm`: runs the jobs on a cluster, with Hydra's submitit plugin, and waits for them."""

import logging
import traceback
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from hydra import compose, initialize_config_dir
from hydra._internal.callbacks import Callbacks
from hydra.core.global_hydra import GlobalHydra
from hydra.core.plugins import Plugins
from hydra.types import HydraContext
from omegaconf import DictConfig, OmegaConf, open_dict

from dialectmt.cli.config import assign
from dialectmt.cli.logs import log_to_stderr
from dialectmt.errors import UserError, check_choice, suggestion
from dialectmt.resources import CONF

log = logging.getLogger(__name__)

CHOICE, PREFIX, FOLDER = "hydra/launcher", "hydra.launcher.", "hydra.sweep.dir"
LAUNCHERS = ("submitit_slurm", "submitit_local")
# The commands write their own folders and logs, so Hydra makes none for a job.
QUIET = ["hydra/job_logging=none", "hydra.output_subdir=null", "hydra.sweep.dir=.", "hydra.sweep.subdir=."]
DEFAULT_FOLDER = "multirun/${now:%Y-%m-%d}/${now:%H-%M-%S}"


def launch(name: str, command: ModuleType, jobs: Sequence[Any], keys: Mapping[str, str]) -> None:
    if CHOICE not in keys:
        raise UserError(f"{next(iter(keys))} needs a launcher. Add {CHOICE}={' or '.join(LAUNCHERS)}.")
    check_choice(CHOICE, keys[CHOICE], LAUNCHERS)
    if not (find_spec("submitit") and find_spec("hydra_plugins.hydra_submitit_launcher")):
        raise UserError(f"{CHOICE}={keys[CHOICE]} needs Hydra's plugin. Run: pip install hydra-submitit-launcher")
    restartable = getattr(command, "restartable", lambda job: partial(command.run, job))
    task = partial(_run, [restartable(job) for job in jobs])
    with initialize_config_dir(str(CONF), job_name=f"dialectmt-{name}", version_base="1.3"):
        config = _configured(keys)
        context = HydraContext(config_loader=GlobalHydra.instance().config_loader(), callbacks=Callbacks(config))
        launcher = Plugins.instance().instantiate_launcher(hydra_context=context, task_function=task, config=config)
        logs = config.hydra.launcher.submitit_folder.removesuffix("/%j")
        log.info("Submitting %d job%s and waiting. The logs are in %s", len(jobs), "s" * (len(jobs) > 1), logs)
        try:
            results = launcher.launch([[f"+job={number}"] for number in range(len(jobs))], initial_job_idx=0)
        except (RuntimeError, ValueError) as error:  # no Slurm here, a refused submission, or a killed job
            cause = str(error).strip().partition("\n")[0]
            raise UserError(f"{CHOICE}={keys[CHOICE]}: {cause.rstrip('.')}. Any logs are in {logs}.") from None
    if failures := [result.return_value for result in results if result.return_value]:
        raise UserError(f"{len(failures)} of {len(jobs)} jobs failed (see {logs}). {failures[0]}")
    log.info("All jobs have finished")


def _configured(keys: Mapping[str, str]) -> DictConfig:
    config = compose(overrides=[f"{CHOICE}={keys[CHOICE]}", *QUIET], return_hydra_config=True)
    known = [FOLDER, *(f"{PREFIX}{key}" for key in config.hydra.launcher if key != "_target_")]
    for key, value in ({FOLDER: DEFAULT_FOLDER} | dict(keys)).items():
        if key == CHOICE:
            continue
        if ".".join(key.split(".")[:3]) not in known:
            raise UserError(f"{keys[CHOICE]} has no key {key!r}.{suggestion(key, known)}")
        with open_dict(config):  # additional_parameters takes any key
            assign(config, key, value, [] if key == f"{PREFIX}setup" else None)
    OmegaConf.resolve(config.hydra.launcher)
    if config.hydra.launcher.nodes * config.hydra.launcher.tasks_per_node != 1:
        raise UserError("A job is one process on one node. To train on several GPUs, start torchrun with sbatch.")
    return config


def _run(jobs: Sequence[Callable[[], None]], config: DictConfig) -> str | None:
    """On the cluster, and once more after each preemption. Returns what went wrong."""
    log_to_stderr()
    try:
        jobs[config.job]()
    except (UserError, OSError) as error:
        log.error("dialectmt: %s", error)
        return str(error)
    except Exception as error:  # the time limit, too, arrives as an exception
        traceback.print_exc()
        return f"{type(error).__name__}: {error}"
    return None
