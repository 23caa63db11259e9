# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016,SC2154 # for the measured shell; set in ../pxa-stat.sh
# Comparing with an earlier report.

changes_from_the_baseline() {
	fake_runs 90 100 110
	pxa-stat -r 3 --csv -M cycles,ipc -o before "${next_rate[@]}"
	fake cpu_cycles 115
	exits 0 pxa-stat --baseline before -M cycles,instructions true
	has '^cycles +115000 +cycles +[0-9]+ +100000 +\+15.0% =$' out
	has '^instructions .* n/a +n/a$' out
	fake cpu_cycles 75
	exits 0 pxa-stat --baseline before -M cycles true
	has '^cycles +75000 +cycles +[0-9]+ +100000 +-25.0%$' out

	exits 0 pxa-stat --baseline before --csv -M cycles true
	same basic,cycles,75000,cycles,100,100000,-25.00,no "$(tail -n 1 out | cut -d, -f 1-8)"
	mv out single
	exits 0 pxa-stat --baseline single --json -M cycles true
	same '[75000, 0.0, None]' "$(json '[r["metrics"]["cycles"][k] for k in ("baseline", "change", "within_spread")]')"
}

# The releases wrote these files. compared.csv has the optional columns.
released_reports_are_baselines() {
	local name

	for name in whole short unprivileged compared; do
		exits 0 pxa-stat --csv --baseline "$TOP/$HERE/released/$name.csv" true
		grep -Ev '^(pxa-stat|group)' "$TOP/$HERE/released/$name.csv" | cut -d, -f 2,3 >expected
		between 30 "$(wc -l <expected)" 41
		same '' "$(cut -d, -f 2,6 out | grep -vxFf - expected)"
	done
	refused 2 'intervals.csv: line [0-9]+: .* save a report without -I' \
		--baseline "$TOP/$HERE/released/intervals.csv"
}

the_baseline_reader() {
	same 2000 "$(baseline-properties "${SEED:-1}" 2000)"
}

bad_baselines_are_refused() {
	printf 'group,metric,value,unit,counted\r\n\r\nbasic,ipc,0.5,,100\r\ngzip: \e[2Jdata\r\n' >mixed
	refused 2 '^pxa-stat: mixed: line 4: there is no metric .gzip: \?\[2Jdata' --baseline mixed
	head -n 3 mixed >good
	iconv -t UTF-16 good >wide
	refused 2 'line 1: .*UTF-16' --baseline wide
	sed s/0.5/0,5/ good >commas
	refused 2 'line 3: a comma splits the value of ipc' --baseline commas
	printf 'metric;value\ncycles;128.660\n' >thousands
	refused 2 'line 2: .* without a mark for the thousands' --baseline thousands
	refused 2 'line 1: expected the header' --baseline /dev/null
	refused 2 'cannot read absent' --baseline absent
	refused 2 'has none of the metrics' --baseline good -M dram

	ln -s good link
	refused 2 'would overwrite the baseline' --baseline good -o link
	head -n 3 mixed | cmp - good
}

CASES+=(
	changes_from_the_baseline released_reports_are_baselines the_baseline_reader
	bad_baselines_are_refused
)
