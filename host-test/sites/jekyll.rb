# Renders pages as Jekyll does: with Liquid, and then with kramdown.
# Usage: ruby jekyll.rb FOLDER PAGE...

require "cgi"
require "json"
require "kramdown"
require "kramdown-parser-gfm"
require "liquid"
require "yaml"

Encoding.default_external = Encoding::UTF_8

# Shows the arguments of a tag whose file is not at hand.
class Shown < Liquid::Tag
  def render(_context)
    shown = @markup.strip.gsub(/\s+/, "-")
    # An included file ends with a line end.
    @tag_name == "include" ? "#{shown}\n" : shown
  end
end

class Highlight < Liquid::Block
  def render(context)
    "<pre>#{CGI.escapeHTML(super)}</pre>"
  end
end

%w[include include_relative link post_url].each { |name| Liquid::Template.register_tag(name, Shown) }
Liquid::Template.register_tag("highlight", Highlight)

def render(text)
  front_matter, body = text.match(/\A---\s*\n(.*?)^---\s*\n(.*)/m)&.captures || ["", text]
  page = YAML.unsafe_load(front_matter) || {}
  body = Liquid::Template.parse(body).render("page" => page) unless page["render_with_liquid"] == false
  html = Kramdown::Document.new(body, input: "GFM", hard_wrap: false, syntax_highlighter: nil).to_html
  { html: "<p>#{CGI.escapeHTML(page.values_at("title", "description").join(" "))}</p>#{html}" }
rescue StandardError => error
  { error: error.message }
end

folder, *pages = ARGV
puts JSON.generate(pages.to_h { |page| [page, render(File.read(File.join(folder, page)))] })
