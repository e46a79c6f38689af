-- For apply_ops: a choice is what one user has chosen on one resource, as text. It lists the reactions, earliest first,
-- with a byte 1 between them. An amount above 1 follows its reaction after a byte 2. So a plain like's choice is its
-- reaction, and no like's is ''. See ChoiceText.java.

-- The reactions in their order, and the amount of each.
local function unpack_choice(choice)
  local names, amounts = {}, {}
  for name, amount in string.gmatch(choice, '([^\1\2]+)\2?(%d*)') do
    names[#names + 1], amounts[name] = name, tonumber(amount) or 1
  end
  return names, amounts
end

-- Leaves out the reactions that have no amount.
local function pack_choice(names, amounts)
  local parts = {}
  for _, name in ipairs(names) do
    local amount = amounts[name]
    if amount then parts[#parts + 1] = amount > 1 and name .. '\2' .. digits(amount) or name end
  end
  return table.concat(parts, '\1')
end
