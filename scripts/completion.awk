# Turns a program's --help, which its option table prints, into completions for `shell`.

/^usage: / { program = $2 }

# An example of several lines may look like more options.
/^example: / { exit }

/^  (-[[:alnum:]],|   ) --/ {
    count++
    letter[count] = $1 ~ /^--/ ? "" : substr($1, 2, 1)
    help[count] = substr($0, 9)
    spelling = help[count]
    sub(/  .*/, "", spelling)
    help[count] = substr(help[count], length(spelling) + 1)
    split(spelling, words, " ")
    name[count] = words[1]
    argument[count] = words[2]
    next
}

/^        / { help[count] = help[count] $0 }

function description(i,    text) {
    text = help[i]
    gsub(/ +/, " ", text)
    sub(/^ /, "", text)
    return text
}

function choices(i,    text) {
    text = argument[i]
    return gsub(/\|/, " ", text) ? text : ""
}

# Every character of `text` that matches `special` gets `escape` in front.
function escaped(text, special, escape,    result, i, character) {
    for (i = 1; i <= length(text); i++) {
        character = substr(text, i, 1)
        result = result (character ~ special ? escape : "") character
    }
    return result
}

function write_bash(    i, handler, spellings) {
    handler = "_" program
    gsub(/-/, "_", handler)
    print handler "() {"
    print "    local word=${2#=} option=$3"
    print "    [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}"
    print "    case $option in"
    for (i = 1; i <= count; i++) {
        spellings = spellings " --" name[i]
        if (argument[i] == "")
            continue
        printf "    --%s%s) ", name[i], letter[i] == "" ? "" : " | -" letter[i]
        if (choices(i) != "")
            printf "mapfile -t COMPREPLY < <(compgen -W '%s' -- \"$word\") ", choices(i)
        else if (argument[i] != "FILE")
            printf "compopt +o default 2>/dev/null "
        print ";;"
    }
    print "    *) [[ $word == -* ]] &&"
    print "        mapfile -t COMPREPLY < <(compgen -W '" substr(spellings, 2) "' -- \"$word\") ;;"
    print "    esac"
    print "    return 0"
    print "}"
    print "complete -o default -F " handler " " program
}

function write_zsh(    i, takes, tail) {
    print "#compdef " program
    print "_arguments -s -S \\"
    for (i = 1; i <= count; i++) {
        takes = argument[i] != ""
        tail = "[" escaped(description(i), "[][]", "\\") "]"
        if (choices(i) != "")
            tail = tail ":" name[i] ":(" choices(i) ")"
        else if (takes)
            tail = tail ":" escaped(argument[i], ":", "\\") ":" (argument[i] == "FILE" ? "_files" : " ")
        gsub(/'/, "'\"'\"'", tail)
        print "    '*--" name[i] (takes ? "=" : "") tail "' \\"
        if (letter[i] != "")
            print "    '*-" letter[i] (takes ? "+" : "") tail "' \\"
    }
    print "    '*:file:_files'"
}

function write_fish(    i) {
    for (i = 1; i <= count; i++) {
        printf "complete -c %s -l %s%s", program, name[i], letter[i] == "" ? "" : " -s " letter[i]
        if (choices(i) != "")
            printf " -x -a '%s'", choices(i)
        else if (argument[i] != "")
            printf "%s", argument[i] == "FILE" ? " -r -F" : " -x"
        print " -d '" escaped(description(i), "['\\\\]", "\\") "'"
    }
}

END {
    if (!count)
        exit 1
    if (shell == "bash")
        write_bash()
    else if (shell == "zsh")
        write_zsh()
    else
        write_fish()
}
