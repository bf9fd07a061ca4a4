"""Every script of the addon loads in Godot, with its warnings turned into errors."""

import pytest

from kagpy.errors import KagpyError
from kagpy.godot.engine import run_headless
from kagpy.godot.tracing import write_bare_project

# Godot's default warnings, and those about typing. `unsafe_call_argument` is left out: it objects
# to every field of a JSON record that is passed on, and the call checks its type anyway.
WARNINGS = """
    untyped_declaration unsafe_property_access unsafe_method_access unsafe_cast unsafe_void_return
    inference_on_variant incompatible_ternary narrowing_conversion integer_division
    int_as_enum_without_cast int_as_enum_without_match static_called_on_instance
    unassigned_variable unassigned_variable_op_assign unused_variable unused_local_constant
    unused_private_class_variable unused_parameter unused_signal shadowed_variable
    shadowed_variable_base_class shadowed_global_identifier unreachable_code unreachable_pattern
    standalone_expression standalone_ternary redundant_await confusable_identifier
    confusable_local_declaration confusable_local_usage confusable_capture_reassignment
    native_method_override
"""
LOADER = """extends SceneTree
func _initialize() -> void:
	quit()
	for path in OS.get_cmdline_user_args():
		load(path)
	print("all loaded")
"""


def load_scripts(project):
    settings = [f"gdscript/warnings/{name}=2" for name in WARNINGS.split()]
    settings.append('gdscript/warnings/directory_rules={"res://addons": 1}')
    (project / "override.cfg").write_text("\n".join(["[debug]", *settings, ""]))
    (project / "load.gd").write_text(LOADER)
    scripts = [f"res://{p.relative_to(project).as_posix()}" for p in project.glob("addons/**/*.gd")]
    run_headless(project, ["-s", "load.gd", "--", *scripts], timeout=120, marker="all loaded")
    return scripts


def test_every_script_loads_without_a_warning(godot, tmp_path):
    write_bare_project(tmp_path)
    assert "res://addons/kagpy/runtime/tags/audio.gd" in load_scripts(tmp_path)


def test_an_untyped_script_in_the_addon_is_caught(godot, tmp_path):
    write_bare_project(tmp_path)
    (tmp_path / "addons/kagpy/loose.gd").write_text("var anything = 1\n")
    with pytest.raises(KagpyError, match="no static type"):
        load_scripts(tmp_path)
