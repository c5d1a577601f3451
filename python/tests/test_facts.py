"""A class that speaks in facts, and what can go wrong around it."""

import copy
import gc
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from html.parser import HTMLParser
from importlib.metadata import version
from pathlib import Path

import pytest
from gymnasium.utils.env_checker import check_env

import wundt
from wundt.installation import command


class Lamps:
    predicates = {"lamp": ["lamp"], "plugged": ["lamp"], "lit": ["lamp"]}
    actions = {"plug": ["lamp"], "press": ["lamp"]}

    def __init__(self, names=("a", "lämp <b>")):
        self.names = names

    def reset(self, seed):
        self.facts = {("lamp", name) for name in self.names}
        return {"facts": self.facts, "goal": [("lit", name) for name in self.names]}

    def step(self, action):
        name, lamp = action
        print("Printing is no part of the protocol.")
        if name == "plug" or ("plugged", lamp) in self.facts:
            self.facts.add(("plugged" if name == "plug" else "lit", lamp))
        return self.facts


@pytest.fixture(scope="module")
def run():
    with wundt.discover(Lamps) as run:
        yield run


def test_it_learns_and_plans_at_another_size(run):
    assert run.summary["stopped"] == "converged"
    world = Lamps("uvwxyz")
    start = world.reset(0)
    plan = run.plan(start)
    for action in plan:
        world.step(action)
    assert len(plan) == 12 and world.facts >= set(start["goal"])
    assert "so that plugged(u)" in str(plan)
    assert run.act(world, episodes=3) == wundt.Performance(3, 3, 12, 0)


def test_no_plan_says_why(run):
    with pytest.raises(wundt.NoPlan, match=r"No law deletes lit\(a\)"):
        run.plan("lamp(a), lit(a)", "not lit(a)")


def test_a_refused_question_leaves_the_next_unharmed(run):
    for state in ["lamp(a", [("lamp", float("nan"))], 7, [("lump", "a")]]:
        with pytest.raises(wundt.InputError):
            run.predict(state, ("press", "a"))
    (outcome,) = run.predict("plugged(a)", "press(a)")
    assert set(outcome.facts) == {("lamp", "a"), ("plugged", "a"), ("lit", "a")}


def test_threads_get_their_own_answers(run):
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda i: run.predict([], ("plug", f"l{i}"))[0].facts, range(200))
    assert list(answers) == [[("plugged", f"l{i}")] for i in range(200)]


def test_the_policy_reaches_the_goal_in_the_model(run):
    model, policy = run.model(), run.policy()
    check_env(model)
    state, _ = model.reset(options={"state": "lamp(z)", "goal": "lit(z)"})
    state, _, early, _, _ = model.step(policy(state))
    assert (early, model.step(policy(state))[2]) == (False, True)
    assert "goal" in policy.reason


def test_a_copy_has_its_own_process_which_ends_with_it(run):
    other = copy.deepcopy(run)
    other.predict([], "plug(a)")
    child = other._server.process.child
    del other
    gc.collect()
    assert child.poll() is not None and run.predict([], "plug(a)")


def test_a_notebook_gets_the_theory_and_the_report_as_text(run):
    tags, texts = [], []
    parser = HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, fields: tags.append((tag, dict(fields))), texts.append
    parser.feed(run._repr_html_())
    assert [tag for tag, _ in tags] == ["pre", "details", "summary", "pre", "iframe"]
    assert run.theory in texts
    assert tags[-1][1]["srcdoc"] == (run.folder / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("error", [ZeroDivisionError, KeyboardInterrupt])
def test_an_exception_in_the_world_goes_on_and_the_run_is_saved(error, tmp_path, capsys):
    class Breaking(Lamps):
        steps = 0

        def step(self, action):
            self.steps += 1
            if self.steps > 5:
                raise error
            return super().step(action)

    with pytest.raises(error):
        wundt.discover(Breaking, out=tmp_path)
    assert f"saved in {tmp_path}" in capsys.readouterr().err
    assert wundt.load(tmp_path).summary["steps"] == 5


def test_faults_are_named(run):
    class Undeclared(Lamps):
        predicates = {"lamp": ["lamp"]}

    with pytest.raises(wundt.WorldError, match="lit"):
        wundt.discover(Undeclared)
    with pytest.raises(wundt.InputError, match="needs reset and step"):
        wundt.discover(object())
    with pytest.raises(wundt.InputError, match="nowhere"):
        wundt.load("nowhere")
    with pytest.raises(wundt.InputError, match=run.folder.name):
        wundt.discover(Lamps, out=run.folder)


@pytest.mark.parametrize(("variable", "advice"), [("PATH", "Node 20 or later"), ("WUNDT_HOME", "npm ci")])
def test_it_says_what_to_install(variable, advice, tmp_path):
    script = "import wundt; wundt.discover('tool')"
    env = {**os.environ, variable: str(tmp_path)}
    last = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, text=True).stderr.splitlines()[
        -1
    ]
    assert "NotInstalled" in last and advice in last


def test_its_version_is_that_of_the_command():
    assert json.loads((Path(command()[1]).parents[2] / "package.json").read_text())["version"] == version("wundt")
