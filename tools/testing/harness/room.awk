# SPDX-License-Identifier: GPL-2.0
# Reads SEED/LANE.log for many seeds, and lists the statistical assertions by their room: how many
# standard deviations lie between the mean and the limit. Fails if one has too little.
#
# An assertion prints one of these lines before its case's verdict:
#
#   # soak NAME error E limit L		it holds when -L <= E <= L
#   # soak NAME value V least L
#   # soak NAME value V most L

BEGIN {
	WANTED_ROOM = 4
	sign["limit"] = "+-"
	sign["least"] = ">="
	sign["most"] = "<="
	sort = "sort -g | cut -f 2"
}

FNR == 1 {
	lane = FILENAME
	gsub(/.*\/|\.log$/, "", lane)
	pending = 0
}

{ sub(/^(# )+/, "") }

$1 == "soak" && NF == 6 { lines[++pending] = $0 }

# An assertion in a loop counts as another one each time round.
function take(test, line,  word, key) {
	split(line, word, " ")
	key = lane " " test " " word[2]
	if (++repeats[FILENAME, key] > 1)
		key = key "(" repeats[FILENAME, key] ")"
	values[key, ++runs[key]] = word[4]
	sum[key] += word[4]
	bound[key] = word[5]
	limits[key] += word[6]
}

/^(not )?ok [0-9]/ {
	sub(/^(not )?ok [0-9]+ /, "")
	for (i = 1; i <= pending; i++)
		take($0, lines[i])
	pending = 0
}

function deviation(key, mean,  run, squares) {
	for (run = 1; run <= runs[key]; run++)
		squares += (values[key, run] - mean) ^ 2
	return runs[key] > 1 ? sqrt(squares / (runs[key] - 1)) : 0
}

function slack(kind, mean, limit) {
	if (kind == "least")
		return mean - limit
	return limit - (kind == "limit" && mean < 0 ? -mean : mean)
}

END {
	printf "%7s %10s %10s %12s %5s  %s\n", "room", "mean", "spread", "limit", "seeds", "assertion"
	fflush()
	for (key in runs) {
		mean = sum[key] / runs[key]
		limit = limits[key] / runs[key]
		spread = deviation(key, mean)
		varies = spread > 1e-9 * (mean < 0 ? -mean : mean)
		room = varies ? slack(bound[key], mean, limit) / spread : 1e9
		printf "%g\t%7s %10.4g %10.3g %12s %5d  %s\n", room, varies ? sprintf("%.1f", room) : "-",
		       mean, varies * spread, sign[bound[key]] sprintf("%.4g", limit), runs[key], key | sort
		total++
		tight += room < WANTED_ROOM
	}
	close(sort)
	printf "%d assertions, %d with less room than %d standard deviations\n", total, tight,
	       WANTED_ROOM
	exit !total || tight
}
