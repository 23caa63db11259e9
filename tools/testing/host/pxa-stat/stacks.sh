# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016,SC2154 # for the measured shell; set in ../pxa-stat.sh
# --html and --folded. ../page.sh has what needs a browser.

# page_data EXPRESSION: of d, the data that an HTML parser finds in ./page.
page_data() {
	python3 -Sc 'import html.parser, json, sys
class Page(html.parser.HTMLParser):
    tags, texts = [], []
    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
    def handle_data(self, text):
        if self.tags and self.tags[-1][1].get("id") == "data":
            self.texts.append(text)
page = Page()
page.feed(open("page", encoding="utf-8").read())
d = json.loads(page.texts[0])
print(eval(sys.argv[1]), end="")' "$1"
}

the_page_is_one_file_and_keeps_text_as_text() {
	local name='<\/script><img src=x onerror=alert(1)><!--'

	compile_mapped "${name/\\/}"
	exits 0 pxa-stat --html page -M cycles --csv true '</script><script>alert(1)//' $'\xff'
	same 'metric cycles' "$(cut -d, -f 2 out | xargs)"
	same "pxa-stat true '</script><script>alert(1)//' '"$'\xef\xbf\xbd'"'" "$(page_data 'd["command"]')"
	same True "$(page_data "['${name/\\/}', 0] in d['labels']")"
	same "['data:,']" "$(page_data '[a[k] for _, a in page.tags for k in ("src", "href") if k in a]')"
}

# The samples lie at random in the file, and three in ten are in the kernel.
folded_stacks_weigh_the_elapsed_time() {
	compile_mapped 'a;b 12'
	fake kernel_share 30
	exits 0 pxa-stat --folded stacks --json -M cycles sleep 0.1
	same '' "$(grep -vE '^[^ ].*[^ ] [0-9]+$' stacks || true)"
	has ';a:b_12 [0-9]+$' stacks
	near "$(awk '{ sum += $NF } END { print sum / 1e6 }' stacks)" "$(json 'r["seconds"]')" 1
	near "$(awk '/;sys_read_\[k\] / { sum += $NF } END { print sum / 1e6 }' stacks)" \
		"$(json '0.3 * r["seconds"]')" 1
}

under_intervals_the_stacks_are_of_the_whole_run() {
	fake samples 20
	exits 0 pxa-stat -I 10 --json -M cycles --folded stacks sleep 0.1
	near "$(awk '{ sum += $NF } END { print sum / 1e6 }' stacks)" "$(json 'r["time"]')" 2
}

no_file_is_lost_or_left_behind() {
	local option

	pxa-stat --csv -M cycles -o before true
	for option in --html --folded; do
		refused 125 'cannot write no/directory' $option no/directory
		refused 125 'cannot write \.: Is a directory' $option .
		refused 2 "$option needs a file" $option ''
		refused 2 "$option would overwrite the baseline" --baseline before $option before
		refused 2 "-o and $option name the same file" -o same $option ./same
		seq 1000 >old
		exits 127 pxa-stat $option old no-such-program
		same 1000 "$(wc -l <old)"
		exits 127 pxa-stat $option new no-such-program
		exits 125 pxa-stat $option /dev/full true
	done
	same 'before old out' "$(echo * | sed 's/ slices//')"
}

CASES+=(
	the_page_is_one_file_and_keeps_text_as_text folded_stacks_weigh_the_elapsed_time
	under_intervals_the_stacks_are_of_the_whole_run no_file_is_lost_or_left_behind
)
