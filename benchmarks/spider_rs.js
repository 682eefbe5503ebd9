// Prints how many pages spider-rs finds. docs/benchmarks.md says how to install it.
const { Website } = require("@spider-rs/spider-rs");

const site = new Website(process.argv[2]).build();
site.crawl().then(() => console.log(site.getLinks().length));
