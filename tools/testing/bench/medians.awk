# SPDX-License-Identifier: GPL-2.0
# Reads files whose lines have a name and numbers, and prints each line with the numbers' medians.

FNR == 1 { files++ }

{
	names[FNR] = $1
	widths[FNR] = NF
	for (column = 2; column <= NF; column++) {
		# An insertion sort, since POSIX awk has no sort of its own.
		for (at = files; at > 1 && sorted[FNR, column, at - 1] > $column + 0; at--)
			sorted[FNR, column, at] = sorted[FNR, column, at - 1]
		sorted[FNR, column, at] = $column + 0
	}
}

END {
	for (line = 1; line in names; line++) {
		printf "%s", names[line]
		for (column = 2; column <= widths[line]; column++)
			printf " %f", sorted[line, column, int((files + 1) / 2)]
		print ""
	}
}
