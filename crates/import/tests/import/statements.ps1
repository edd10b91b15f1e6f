foreach ($i in 1..3) { redis-cli set "k$i" $i }; foreach ($i in 2..1) { redis-cli get $i }
# sends set k1 1
# sends set k2 2
# sends set k3 3
# sends get 2
# sends get 1

$keys = @(
  'a b', # first
  "c"
  7
)
redis-cli del $keys "$keys" x$keys
foreach ($k in $keys) {
  if ($k -eq 'C') { continue } elseif ($k -like 'a*') { redis-cli get $k } else { break }
}
# sends del "a b" c 7 "a b c 7" "xa b c 7"
# sends get "a b"

function Set-Key {
  param([string]$Key, [int]$Ttl = 60, [switch]$Keep)
  $full = "app:$key"
  if ($Keep) { redis-cli set $full 1; return }
  redis-cli set $full 1 ex $Ttl | Out-Null
}
$full = 'outer'
Set-Key a; set-key -Ttl 5 -Key b; Set-Key -Keep c; Set-Key -T 7 d
redis-cli get $full
# sends set app:a 1 ex 60
# sends set app:b 1 ex 5
# sends set app:c 1
# sends set app:d 1 ex 7
# sends get outer

function Name($id, $kind = 'user') { Write-Host 'x'; return "${kind}:$id" }
function Pair { 'a'; 'b' }
function Send { redis-cli @args }
redis-cli del (Name 1) "$(Name 2 cart)" (Pair)
foreach ($k in Pair) { redis-cli get $k }
Send set a 1
# sends del user:1 cart:2 a b
# sends get a
# sends get b
# sends set a 1

try { redis-cli get a; throw 'no'; redis-cli get b } catch [System.Exception] { redis-cli get c } finally { redis-cli get d }
try{redis-cli get e}catch{redis-cli get f}
try { exit 1 } finally { redis-cli get g }
redis-cli get h
# sends get a
# sends get c
# sends get d
# sends get e
# sends get g

for ($i = 0; $i -lt 5; $i += 2) { redis-cli get $i }
$n = 0
while ($n -le 1) { $n++; redis-cli get $n }
# sends get 0
# sends get 2
# sends get 4
# sends get 1
# sends get 2

foreach ($w in 'up', 'DOWN', 'x') {
  switch ($w) { 'up' { redis-cli get 1; break } default { redis-cli get 3 } "down" { redis-cli get 2 } }
}
# sends get 1
# sends get 2
# sends get 3

1..2 | ForEach-Object { redis-cli incr "n$_" }
'SET a 1', 'GET a' | redis-cli
$r = redis-cli ping
if ($r -match 'pong' -and -not ($LASTEXITCODE -ne 0 -or $false)) { redis-cli get ok } else { redis-cli get no }
# sends incr n1
# sends incr n2
# sends SET a 1
# sends GET a
# sends ping
# sends get ok

$script:n = 1
function Bump { $script:n = 2; $m = 3 }
$m = 4; Bump; $e = ''
<# redis-cli get no
#>
redis-cli del $n $m $null $e $true
if (!$e) { redis-cli get empty }
# sends del 2 4 "" True
# sends get empty

function Send { param([Parameter(ValueFromRemainingArguments)][string[]]$Args) redis-cli @Args }
function Each { param([string[]]$Keys) foreach ($k in $Keys) { redis-cli get $k } }
function global:Put($Key, $Value) { redis-cli rpush $Key $Value z }
$words = 'get', 'c'
Send set a 1; Each @('a', 'b'); Put -Value:1 -Key:k; Put k $null; Put k $words
redis-cli sadd s @('x', 'y z')
function Pass { Put @args }
Pass k $words
# sends set a 1
# sends get a
# sends get b
# sends rpush k 1 z
# sends rpush k z
# sends rpush k get c z
# sends sadd s x "y z"
# sends rpush k get c z

function Count { for ($i = 5; $i -lt 6; $i++) { redis-cli get $i }; $n++; $script:m++ }
$n = 0; $m = 0
for ($i = 0; $i -lt 2; $i++) { Count; ++$n; redis-cli del $i $n $m }
'a', 'b' | ForEach-Object { 1..1 | % { redis-cli get $_ }; redis-cli del $PSItem }
# sends get 5
# sends del 0 1 1
# sends get 5
# sends del 1 2 2
# sends get 1
# sends del a
# sends get 1
# sends del b

<# redis-cli flushall
#>
function Two { return 'a b' }
function Run($line) { Invoke-Expression "redis-cli $line" }
Set-Alias rc redis-cli
$price = 19.90; $env:KEY = 'k'
redis-cli set $(Two) $price; Run 'get b'; rc get "x:${env:KEY}"
$ErrorActionPreference = 'Stop'
Write-Error 'no' -ErrorAction SilentlyContinue
try { Write-Error 'no'; redis-cli get c } catch { redis-cli get d }
# sends set "a b" 19.9
# sends get b
# sends get x:k
# sends get d

function Put { redis-cli set k "a${@}" }
Put $null; Put 1
# sends set k a
# sends set k a
