use super::*;

/// `text` with its tokens marked: «word», ‹open›, ›close‹ and ¦break¦.
fn marked(text: &str) -> String {
    let mark = |inline: &Inline| match inline {
        Inline::Text(text) => text.clone(),
        Inline::Token(token) => {
            let bytes = token.content.original();
            match token.role {
                Role::Word => format!("«{bytes}»"),
                Role::Open => format!("‹{bytes}›"),
                Role::Close => format!("›{bytes}‹"),
                Role::Break => format!("¦{bytes}¦"),
            }
        }
    };
    inlines(text).iter().map(mark).collect()
}

fn check(expected: &str) {
    assert_eq!(marked(&expected.replace(['«', '»', '‹', '›', '¦'], "")), expected);
}

#[test]
fn each_kind_of_token_is_found_whole() {
    let tokens = r#"{{user_name}}
        {{ user.name | upper }}
        {{{raw}}}
        {count}
        {}
        {0,-10:C}
        {name!r:>10}
        {n, number, percent}
        { $name }
        {% if user %}
        {"a": [1, 2]}
        %s
        %1$05.2f
        %lld
        %@
        %1$@
        %#@files@
        %(name)s
        %<name>.2f
        %{name}
        #{user.name}
        %count%
        %APPDATA%
        %%
        %1
        $HOME
        ${HOME:-/root}
        $(pwd)
        $t(common.ok)
        $1
        $USER$
        :attribute
        :Attribute
        $x^2 + y$
        $$\frac{a}{b}$$
        \(a + b\)
        $f(x)$
        :tada:
        @:common.ok
        <%= name %>
        `rm -rf build`
        ``a ` b``
        <code>let a = 1</code>
        <Enter>
        <img src="a>b.png"/>
        <https://example.com>
        <!-- a note -->
        &amp;
        &#x27;
        https://example.com/my_docs/a_b?x=1&y=2
        https://en.wikipedia.org/wiki/Rust_(language)
        https://example.com/{{ id }}/edit
        https://ja.wikipedia.org/wiki/東京
        www.example.com
        example.com/docs
        mailto:ann@example.com
        ann.lee+news@example.co.uk
        @ann
        @ann@social.example
        #release
        #東京
        /etc/hosts
        ~/.config/app
        ../docs/guide.md
        src/main
        C:\Users\new\file.txt
        \\server\share
        App\Models\User
        C:\Program Files (x86)\My App\bin
        C:\Program Files
        D:\Work\Annual Report 2024.docx
        /Users/ann/My Old Photos/cat.png
        ~/Library/Application Support
        src\tools\run
        o'neil@example.com
        os.open(path, mode)
        print("hello world")
        IOError
        $user.name
        %username
        <video controls muted>
        <!DOCTYPE html>
        [12]
        ¥
        ½
        ㊗️
        .env
        *.json
        max_retry_count
        __init__
        _private
        größe_max
        maxRetryCount
        main()
        std::fs
        node->next->value
        application/json
        image/svg+xml
        multipart/form-data
        System.Text
        --dry-run
        -f
        key=value
        localhost:5000
        v1.2
        1.2.3
        1,250.00
        1.250.000,5
        3f5efd23f4d9
        123e4567-e89b-12d3-a456-426614174000
        C++
        C#
        AT&T
        →
        ©
        👨‍👩‍👧
        1️⃣"#;
    for token in tokens.lines().map(str::trim) {
        check(&format!("Use «{token}» now, or («{token}»), or «{token}»."));
    }
}

#[test]
fn ordinary_prose_holds_no_token() {
    check("I am 100% sure, and 50%off is a 20%-discount. It costs $25 or $1.50, e.g. in the U.S.");
    check("Use and/or at 10:30 a.m. on 12/25/2026 -- it's well-known... and 3.14 isn't 1.000.000!");
    check(
        "Tom & Jerry said: \"no\" (twice); the end.Next come 2 URLs, 5 kB and the 21st col·lecció.",
    );
    check("Send audio/video or text/image files to the application/service.");
    check("Wait...what? Pick the file(s), or l'autre.");
    check("これは日本語です。Привет, мир! می‌خواهم");
}

#[test]
fn marks_pair_up_only_when_they_nest() {
    check("Click ‹<a href=\"x\">›‹<0>›here›</0>‹›</a>‹ or press «<Enter>»«</b>».");
    check("A ‹**›bold›**‹, ‹_›very new›_‹ ‹[›link›](a_b.md)‹ ‹{›see the note›}‹.");
    check("If a «<» b and c «>» d, then a«<»b and c«>»d.");
}

#[test]
fn tokens_touch_text() {
    check("An «iOS»-style bar.");
    check("Choose File-«>»Save.");
    check("Go «→»‹<b>›on›</b>‹ «→»«@ann».");
    check("Between 0:«{min}» and v«{major}».«{minor}», «%d»ms or «%s»«%s».");
    check("请看«https://example.com/a_b»了解«max_count»的值。");
    check("See:«https://example.com», fish«&amp;»chips, one¦\\n¦two.");
}

#[test]
fn a_token_takes_no_prose_with_it() {
    check("Click «%s»here«%s» for «%d»files of 5 m«²».");
    check(r"Copy «C:\Temp» to «D:\Old», «/etc/hosts» Ann says, or «/tmp/a.txt» Files.");
    check(r"At 100%¦\n¦Done");
    check(r"Open «%APPDATA%»«\npm cache\logs» now.");
}

#[test]
fn a_word_that_touches_a_code_is_prose() {
    check("No «$START$»trackers«$END$» found in «$HOME»«$PATH» or «$start$»here«$end$».");
    check("¦§a§l¦Green and «§6»gold, see «§»3 or «§»3a¦§r¦");
    check("¦&c¦Red and «&6»Gold, «^1»Red or «|cffff0000»Red«|r» now");
    check(r"«\x1b[31m»Error«\e[0m»: pay $25 or $30.");
}

#[test]
fn an_access_key_is_a_token_of_its_own() {
    for label in
        ["E«&»xit the game", "«_»Save", "E«_»xit «{app_name}»", "Save «&»as...", "開く(«&»O)"]
    {
        check(label);
    }
    for text in ["Use _private", "User_name", "R&D", "_Save.txt", "_Save_", "See _Some of it_."] {
        assert_eq!(access_key_offset(text), None, "{text}");
    }
    assert_eq!(access_key_offset("Use drag&drop or &amp; here"), None);
}

#[test]
fn the_frame_of_a_choice_is_kept_around_its_prose() {
    check("¦{n, plural, offset:1 =0 {¦none¦} one {¦‹<b>›a file›</b>‹¦}\n other{¦files¦}}¦");
    check("¦{who, select, male {¦He¦} female {¦She¦} other {¦They¦} }¦ left.");
    check("‹{›see the note›}‹ and ‹{›see the table›}‹");
}

#[test]
fn signs_are_told_from_words() {
    check("«\u{1b}[1;32m»Done«\u{1b}[0m»");
    check("Take «π» or «Δ» at 5 «℃».");
    check("Είναι ο κύριος, π.χ. σ' αυτό.");
}

#[test]
fn line_ends_and_decorations_end_a_sentence() {
    check("One.¦\r\n  ¦Two¦\t¦three ¦|¦ four¦<br>¦five¦    ¦six");
    check("¦🎉¦ Good job ¦🎉¦ See you. I «❤️» you ¦👍🏽¦");
    check("¦#¦ Title¦\n¦¦```\nlet a\n```¦");
}

#[test]
fn any_text_comes_back_whole() {
    let bits: Vec<_> = "{ } {{ % $ < > </ <a <code> ` ``` & # ; @ : . / \\ _ * ~ [ ] ( ) - = ' \" a Z é 日 1 \u{fe0f} 🎉 \n http:// www. t l ?"
        .split(' ')
        .chain([" "])
        .collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..30_000 {
        let text: String =
            (0..random.usize(..12)).map(|_| bits[random.usize(..bits.len())]).collect();
        assert_eq!(marked(&text).replace(['«', '»', '‹', '›', '¦'], ""), text);
    }
}
