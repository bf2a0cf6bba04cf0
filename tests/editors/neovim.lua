-- Drives `raywalk lsp` from Neovim's own client, in 0.7 and later. The buffer is main.glsl, which
-- tests/test_lsp.c writes.
local function wait_for(what, condition)
  assert(vim.wait(30000, condition, 5), 'no ' .. what)
end

local function ask(method, line, character)
  local place = {
    textDocument = { uri = vim.uri_from_bufnr(0) },
    position = { line = line, character = character },
  }
  local _, response = next(assert(vim.lsp.buf_request_sync(0, 'textDocument/' .. method, place, 30000)))
  return assert(response.result, method)
end

local function expect(value, part)
  local text = vim.inspect(value)
  assert(text:find(part, 1, true), part .. ' is not in ' .. text)
end

local function drive()
  local config = { name = 'raywalk', cmd = { 'raywalk', 'lsp' }, init_options = { pixel = { 10, 20 } } }
  local id = (vim.lsp.start or vim.lsp.start_client)(config)
  vim.lsp.buf_attach_client(0, id)
  wait_for('server', function()
    local client = vim.lsp.get_client_by_id(id)
    return client and client.initialized
  end)

  -- Neovim counts bytes, so this shows that the two agree on text outside ASCII.
  local line = '    /* é😀 */ colour.r = iTme;'
  vim.api.nvim_buf_set_lines(0, 3, 3, true, { line })
  wait_for('error', function() return #vim.diagnostic.get(0) == 1 end)
  local found = vim.diagnostic.get(0)[1]
  assert(found.lnum == 3 and line:sub(found.col + 1, found.end_col) == 'iTme', vim.inspect(found))
  vim.api.nvim_buf_set_text(0, 3, found.col + 2, 3, found.col + 2, { 'i' })
  wait_for('end to the error', function() return #vim.diagnostic.get(0) == 0 end)

  wait_for('value', function() return ask('hover', 2, 11).contents.value:find('gap = 10', 1, true) end)
  expect(ask('hover', 2, 17), 'Half of it')
  expect(ask('completion', 3, 4), '"gap"')
  expect(ask('signatureHelp', 2, 22), 'float halve(float x)')
  expect(ask('definition', 2, 17), 'parts.glsl')
  expect(ask('documentSymbol', 0, 0), 'mainImage')
end

local is_well, fault = pcall(drive)
io.stdout:write(is_well and 'driven\n' or fault .. '\n')
vim.cmd(is_well and 'qall!' or 'cquit')
