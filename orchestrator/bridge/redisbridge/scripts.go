package redisbridge

import "github.com/redis/go-redis/v9"

// Every script may run twice, since the client resends a command whose reply
// was lost. Each also begins its writes with one that needs no memory: Redis
// then lets it finish even when full, which is when it most needs draining.

// The lease is a hash of its owner and of the batch that the owner may settle.
const keyNames = `
local source, taken, lease, dead = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
`

// holdLease takes the lease or renews it, and reports whether it could.
var holdLease = redis.NewScript(keyNames + `
local me, millis = ARGV[1], ARGV[2]
local owner = redis.call('HGET', lease, 'owner')
if owner and owner ~= me then return 0 end
if redis.call('PEXPIRE', lease, millis) == 0 then
	redis.call('HSET', lease, 'owner', me)
	redis.call('PEXPIRE', lease, millis)
end
return 1
`)

var releaseLease = redis.NewScript(keyNames + `
if redis.call('HGET', lease, 'owner') == ARGV[1] then redis.call('DEL', lease) end
return 1
`)

// takeScript returns what is in taken, whoever put it there, after refilling
// it if it is empty. The last element of the reply is no message but the
// milliseconds until it is worth asking again. The reply is nil if the lease
// is lost.
//
// pop defines the function that removes the next message from the source.
func takeScript(pop string) *redis.Script {
	return redis.NewScript(keyNames + `
local me, batch, count, bytes = ARGV[1], ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4])
local idle, side = tonumber(ARGV[5]), ARGV[6]
` + pop + `
if redis.call('HGET', lease, 'owner') ~= me then return false end
redis.call('LLEN', dead) -- a key of the wrong type must fail now, before any job is made
redis.call('HDEL', lease, 'batch')
local messages = redis.call('LRANGE', taken, 0, -1)
if #messages == 0 then
	while #messages < count and bytes > 0 do
		local message = pop()
		if not message then break end
		messages[#messages + 1] = message
		bytes = bytes - #message
	end
end
redis.call('HSET', lease, 'batch', batch)
messages[#messages + 1] = tostring(idle)
return messages
`)
}

var takeFromList = takeScript(`
local function pop() return redis.call('LMOVE', source, taken, side, 'right') end
`)

var takeFromSortedSet = takeScript(`
local time = redis.call('TIME')
local now = time[1] * 1000 + time[2] / 1000

local function earliest(min, max, millisPerUnit)
	local found = redis.call('ZRANGEBYSCORE', source, min, max, 'WITHSCORES', 'LIMIT', 0, 1)
	if found[1] then return found[1], tonumber(found[2]) * millisPerUnit end
	return nil, math.huge
end

local function pop()
	local member, due = earliest('-inf', '(1e11', 1000)
	local other, otherDue = earliest('1e11', '+inf', 1)
	if otherDue < due then member, due = other, otherDue end
	if due > now then
		idle = math.min(idle, math.ceil(due - now))
		return nil
	end
	redis.call('RPUSH', taken, member)
	redis.call('ZREM', source, member)
	return member
end
`)

// settle drops the first messages of taken, after copying those at the given
// indexes to the dead letters. It does nothing if the batch is not the last
// one handed out, since taken may hold other messages by then.
var settle = redis.NewScript(keyNames + `
local batch, count = ARGV[1], ARGV[2]
if redis.call('HGET', lease, 'batch') ~= batch then return 0 end
redis.call('HDEL', lease, 'batch')
for i = 3, #ARGV do
	redis.call('RPUSH', dead, redis.call('LINDEX', taken, ARGV[i]))
end
redis.call('LTRIM', taken, count, -1)
return 1
`)
