# Sourced by every recipe, whose first argument is the data folder (see docs/training.md).
set -eu
data=$(cd "${1:?Usage: $0 DATA_FOLDER}" && pwd)
cd "$(dirname "$0")/.."

baitmeter() { node dist/cli.js "$@"; }

WEBIS17="Webis Clickbait Corpus 2017: Potthast et al., Crowdsourcing a Large Corpus of Clickbait on Twitter, COLING 2018 (CC BY 4.0)"
WEBIS16="Webis Clickbait Corpus 2016: Potthast et al., Clickbait Detection, ECIR 2016"
CHAKRABORTY="Headlines, without their labels: Chakraborty et al., Stop Clickbait, ASONAM 2016 (MIT)"
FACEBOOK="Unlabelled posts and headlines of news pages: rleun/FacebookCrawler"
TEACHER="Model-labelled by a fine-tuned FacebookAI/roberta-base: Liu et al., RoBERTa, 2019 (MIT)"
