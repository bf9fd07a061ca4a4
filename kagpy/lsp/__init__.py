"""The language server. docs/editors.md describes it.

Three processes share the work, so that a key never waits for the whole story. The server talks to
the editor, and completes. One worker (script_worker) checks the script that is typed in. Another
(story_worker) compiles the story and answers all else. The workers write the protocol's JSON.
"""
