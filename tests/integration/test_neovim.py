"""The language server in a real, headless Neovim, set up as the manual says."""

import json
import os
import re
import subprocess
from pathlib import Path

from support import GPULINT, ROOT, ProgramTest

# Waits for the finding, takes the first code action from Neovim's own menu, and saves once the finding is gone.
SESSION = """
local function shown() return vim.diagnostic.get(0) end
local seen = {}
local ok, failure = pcall(function()
  assert(vim.wait(60000, function() return #shown() > 0 end), 'no diagnostic came')
  for _, each in ipairs(shown()) do
    local code = each.code or each.user_data.lsp.code
    table.insert(seen, { code, each.lnum, each.col, each.end_col })
  end
  vim.api.nvim_win_set_cursor(0, { shown()[1].lnum + 1, shown()[1].col })
  vim.ui.select = function(items, _, choose) choose(items[1], 1) end
  vim.lsp.buf.code_action()
  assert(vim.wait(60000, function() return #shown() == 0 end), 'the diagnostic stayed')
  vim.cmd('silent write')
end)
io.stdout:write(vim.json.encode({ seen = seen, failure = not ok and failure or nil }))
vim.cmd('qall!')
"""


class NeovimTest(ProgramTest):
    def manual_setup(self):
        current, older = re.findall(r"```lua\n(.*?)```", (ROOT / "docs" / "editors.md").read_text(), re.DOTALL)
        return f"if vim.lsp.config then\n{current}else\n{older}end\n"

    def test_a_finding_is_shown_at_its_column_and_its_fix_clears_it(self):
        before = "#SBATCH --comment=\U0001F680\u00e9 --time="
        script = self.write("my jobs/train.sh", f"#!/bin/bash\n{before}24:00\n./train\n")
        self.write("session.lua", SESSION)
        done = subprocess.run(
            ["nvim", "--headless", "-n", "-i", "NONE", "-u", self.write("init.lua", self.manual_setup()), script,
             "-c", "autocmd VimEnter * lua vim.schedule(loadfile('session.lua'))"],
            cwd=self.folder,
            env={**self.environment, "PATH": f"{Path(GPULINT).parent}:{os.environ['PATH']}"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=180,
            check=True,
        )
        column = len(before.encode())
        self.assertEqual(json.loads(done.stdout), {"seen": [["time-unit-suspect", 1, column, column + 5]]}, done.stderr)
        self.assertEqual(script.read_text(), f"#!/bin/bash\n{before}24:00:00\n./train\n")
