<?php

// Saves a second revision of each page that is named, and indexes it for search and backlinks.

define('DOKU_CONF', getenv('WIKI_FOLDER') . '/');
define('DOKU_INC', getenv('PROGRAM') . '/');
define('NOSESSION', true);
require DOKU_INC . 'inc/init.php';

foreach (array_slice($argv, 1) as $page) {
    saveWikiText($page, rawWiki($page) . "\nChecked.\n", 'Checked');
    idx_addPage($page);
}
