"""The transcript, as it reads with no terminal."""

import subprocess
import sys

import pytest
from click.testing import CliRunner

from kagpy.cli import main

END = "\nEnd of the story.\n"
CHOICE = """Which way?[r]
[link target=*left]Left[endlink][r]
- [link target=*right]Right[endlink][r]
[s]
*left
[cm]West.[p][s]
*right
[cm]East.[p][s]
"""
MENU = "Which way?\n  1. Left\n  2. Right\n"
LOOP = "*again\nRound.[p][jump target=*again]"
COMMANDS = """
[commands.chime]
[commands.roll]
inputs = { sides = "integer", label = "string" }
outcomes = ["rolled", "refused"]
results = { rolled = { total = "integer" } }
"""


def test_pages_speakers_and_ruby(plain):
    script = "#Aki\nOne,[l] two.[r]Three.[p]\nAgain.[p]\n#\n[ruby text=うみ]海だ。[p]"
    assert plain(script) == "Aki:\nOne, two.\nThree.\n\nAki:\nAgain.\n\n海(うみ)だ。\n" + END


@pytest.mark.parametrize("clear", ["[cm]", "[er]", "[position left=1]"])
def test_text_that_is_cleared_with_no_click_is_still_seen(plain, clear):
    assert plain(f"Gone{clear}Gone{clear}Last") == "Gone\n\nGone\n\nLast\n" + END


def test_text_that_a_transition_copies_is_not_printed_again(plain):
    assert plain("Once[l][backlay][trans time=500][wt] only.[p]") == "Once only.\n" + END


def test_a_long_wait_takes_no_time(plain):
    assert plain("Before,[wait time=86400000 canskip=false] after.") == "Before, after.\n" + END


def test_a_choice_shows_each_caption_once_and_reads_a_line(plain):
    assert plain(CHOICE, "2\n") == MENU + "> 2\n\nEast.\n" + END


def test_a_link_stays_in_its_sentence(plain):
    output = plain("Go [link target=*on]north[endlink] now.[s]\n*on\n", "1\n")
    assert output.startswith("Go north now.\n  1. north\n")


def test_a_link_that_no_menu_offers_is_still_seen(plain):
    output = plain("*top\n[link target=*top]Unoffered[endlink][l][cm]Next")
    assert output == "Unoffered\n\nNext\n" + END


@pytest.mark.parametrize("wrong", ["", "0", "3", "left", "²", "9" * 5000])
def test_a_wrong_pick_is_asked_again(plain, wrong):
    assert "Type a number from 1 to 2.\n> 1\n\nWest." in plain(CHOICE, f"{wrong}\n1\n")


def test_the_end_of_input_at_a_choice_ends_play(plain):
    assert plain(CHOICE) == MENU + "> \n\nStopped at a choice: the input has ended.\n"


def test_endless_wrong_answers_end_play(plain):
    assert plain(CHOICE, "y\n" * 50).endswith("answers in a row were not an option's number.\n")


def test_cues_say_what_the_player_would_see_and_hear(plain):
    script = """
[chara_new name=aki storage=aki][chara_face name=aki face=sad storage=aki_sad]
[bg storage=room][playbgm storage=theme][chara_show name=aki][font bold=true][delay speed=5]
One.[p]
[chara_mod name=aki face=sad][playse storage=door][playse storage=door]
[image storage=road page=back]Two.[p]
[trans time=1][wt][stopbgm][image storage=aki layer=1]Three.[p]
[freeimage layer=1]
"""
    assert plain(script).splitlines() == [
        *("(Background: room)", "(Music: theme)", "(aki enters)", "One.", ""),
        *("(aki's face: sad)", "(Sound: door)", "(Sound: door)", "Two.", ""),
        *("(aki leaves)", "(Background: road)", "(Picture: aki)", "(Music stops)", "Three.", ""),
        *("(Picture removed: aki)", "", "End of the story."),
    ]


@pytest.mark.parametrize(
    ("answers", "shown"),
    [("Mio\nmaybe\ny\n", "Mio yes"), ("\n\n", "Aki no"), ("", "Aki no"), ("Michiko\n", "Mich no")],
)
def test_fields_read_lines_and_keep_their_value_when_left_empty(plain, answers, shown):
    script = """[eval exp="f.name='Aki'"]
[edit name=f.name maxchars=4][checkbox name=f.ok][waitclick][commit][cm]
[emb exp=f.name] [emb exp="f.ok ? 'yes' : 'no'"]"""
    assert plain(script, answers).endswith(f"\n{shown}\n" + END)


def test_a_game_command_shows_its_arguments_and_asks_for_its_results(plain):
    script = '[chime][roll sides=6 label="luck" total=f.total]Got [emb exp=f.total].'
    assert plain(script, "1\n4000000000\n4\n", COMMANDS).splitlines() == [
        "(Game command: chime)",
        '(Game command: roll sides=6 label="luck")',
        *("  1. rolled", "  2. refused", "> 1", ""),
        *("total (a whole number) [0]: 4000000000", "Type a whole number."),
        *("total (a whole number) [0]: 4", ""),
        *("Got 4.", "", "End of the story."),
    ]


def test_a_problem_shows_its_place_and_play_goes_on(plain):
    before, problem, after = plain("One.\n[nonsense]\nTwo.", status=1).splitlines()[:3]
    assert (before, after.strip()) == ("One.", "Two.")
    assert problem.startswith("first.ks:2: ") and "nonsense" in problem


def test_a_problem_that_is_never_reached_is_no_failure(plain):
    assert plain("Fine.[s][nonsense]") == "Fine.\n" + END


@pytest.mark.parametrize("wait", ["[p]", "[wait time=10]"])
def test_a_loop_with_no_choice_stops(plain, wait):
    assert plain(LOOP.replace("[p]", wait)).endswith("keeps repeating itself, with no choice.\n")


def test_a_loop_with_no_wait_is_a_problem(plain):
    output = plain("*again\n[jump target=*again]", status=1)
    assert output.endswith("[endless-loop]\n\nThe story cannot go on.\n")


def test_a_long_story_whose_lines_share_one_wait_is_not_taken_for_a_loop(plain):
    output = plain("Line[call target=*page]\n" * 11_000 + "[s]\n*page\n[p][return]")
    assert output == "Line\n\n" * 11_000 + "End of the story.\n"


def test_control_characters_never_reach_the_output(plain):
    script = r"""[eval exp="f.x='\x1b[31m\x07\x9b\r'"]
#&f.x
[emb exp=f.x][ruby text=&f.x]A[ptext layer=base text=&f.x][bg storage=&f.x]
[glink text=&f.x target=*on][s]
*on
"""
    output = plain(script, "\x1b[2J\n1\n", status=1)
    assert output.replace("\n", "").isprintable()
    assert output.count("\ufffd[31m\ufffd") >= 5


def test_a_closed_pipe_ends_play_quietly(project):
    command = [sys.executable, "-m", "kagpy", "play", project(LOOP.replace(".", "." * 200))]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, **pipes) as process:
        assert process.stdout.read(5) == b"Round"
        process.stdout.close()
        assert process.wait(60) == 0
        assert process.stderr.read() == b""


def test_at_begins_in_the_middle_of_a_page_of_a_real_route(project):
    script = CHOICE.replace("East.", "[bg storage=road]East,[l]\nand on.")
    played = CliRunner().invoke(main, ["play", str(project(script)), "--at", "first.ks:9"])
    assert played.output == "(Background: road)\nEast, and on.\n" + END
