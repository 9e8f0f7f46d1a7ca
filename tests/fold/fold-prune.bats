#!/usr/bin/env bats
# shellcheck disable=SC2016

load ../helpers

# prune OPTION...: what is left of three stacks, on one line.
prune() {
    printf '%s\n' 'p;a;b;a;c 1' 'p;b;b;d 2' 'q 4' | fold-prune "$@" | paste -sd ,
}

@test "with no option, the parts of a job merge to the bytes of the whole" {
    zcat "$DATA/fold/python-fp.perf.txt.gz" >perf.txt
    stackcollapse perf.txt >whole
    awk -v RS= -v ORS='\n\n' '{ print >("part" NR % 3) }' perf.txt
    for part in part?; do stackcollapse "$part"; done | fold-prune | cmp - whole
}

@test "stacks are sorted by their own bytes, and not by those of their lines" {
    printf '%s\n' 'a;b 1' 'a 9' 'a (x) 2' 'a; b 3' 'a:: 0' >in
    fold-prune in | paste -sd , | is 'a 9,a (x) 2,a:: 0,a; b 3,a;b 1'
}

@test "many stacks add up, whether they are new or come again, in order or not" {
    seq -f 'a;f%06g;g 1' 30000 >in
    sed 's/1$/6/' in >expected
    tac in | fold-prune in - in in in in | cmp - expected
    sed 's/$/ 2/' in >both
    fold-prune both both both both both both | sed 's/ 12$//' | cmp - expected
}

@test "--keep and --drop pick stacks" {
    prune --keep b | is 'p;a;b;a;c 1,p;b;b;d 2'
    prune --keep b --keep c | is 'p;a;b;a;c 1'
    prune --drop c --drop q | is 'p;b;b;d 2'
}

@test "--root and --leaf cut at the match nearest the root" {
    prune --root a | is 'a;b;a;c 1'
    prune --root b --root a | is 'a;c 1'
    prune --leaf b | is 'p;a;b 1,p;b 2,q 4'
}

@test "--hide and --squash lose no weight" {
    prune --hide '[bq]' | is '[hidden] 4,p;a;a;c 1,p;d 2'
    prune --squash | is 'p;a;b;a;c 1,p;b;d 2,q 4'
    prune --squash --hide b | is 'p;a;c 1,p;d 2,q 4'
}

@test "the steps run in their own order" {
    fold-prune --squash --strip '\d' --no-generics --hide '<u8>' --leaf '<i8>' --root ^m --drop x \
        --keep ^t <<<$'t;m;f1<T>;g<u8>;f2<i8>;h 1\nt;m;x 2\nm 4' | is 'm;f 1'
}

@test "--no-generics takes out the brackets that follow a name" {
    while IFS='|' read -r name expected; do
        fold-prune --no-generics <<<"$name 1" | is "${expected:-$name} 1"
    done <<'END'
std::map<int, std::less<int> >::find|std::map::find
<Rc<T> as From<[u8; 4]>>::from::<A>_[i]|<Rc as From>::from_[i]
apply<fn() -> Box<T>>::{closure#1}<()>|apply::{closure#1}
name[abi:cxx11]<char>|name[abi:cxx11]
größe<T>|größe
S<T>::operator<=>|S::operator<=>
S<T>::operator->*|S::operator->*
S<T>::operator()<int>|S::operator()
operator<< <char>|operator<<
operator< <char>|operator<
operator!=<a<b> >|operator!=
operator new<T>|operator new
cooperator<T>|cooperator
Object.<anonymous> app.js:1
java/lang/String:::<init>
A::<clinit>
py::<lambda>:/srv/app.py
::<T>
Vec<Box<T>
f<T> > g
END
}

@test "--strip takes out every match, and leaves no name empty or split" {
    fold-prune --strip '\d+' <<<'7;a1b22 (3) 4x;c 5 6z 1' | is '7;ab () x;c  z 1'
    fold-prune --strip '\(.*' --strip '^.' <<<'run (a.py:1);x 1' | is 'un;x 1'
    fold-prune --strip 'x*' <<<'axxb 1' | is 'ab 1'
    fold-prune --strip ' ' <<<'[u8; 4] 1' | is '[u8:4] 1'
    { repeat ab 20000; echo 'c! 1'; } | fold-prune --strip '^(?:a|b)*c' | is '! 1'
}

@test "both weights of differential input are kept" {
    fold-prune --leaf a <<<$'a;b 1 0\na;c 2 5' | is 'a 3 5'
}

@test "a pattern that matches nothing at its step draws a warning" {
    for option in keep drop root leaf hide strip; do
        warns "^fold-prune: --$option 'z' matched no frame$" fold-prune "--$option" z <<<'a 1'
    done
    warns "^fold-prune: --hide 'b' matched no frame$" fold-prune --hide b --leaf a <<<'a;b 1'
    misused '--strip: .*offset' fold-prune --strip '['
}
