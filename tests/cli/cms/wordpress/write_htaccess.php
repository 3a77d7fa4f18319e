<?php

// write_htaccess.php FILE: adds or renews WordPress's own rules, as saving the permalinks does.

require __DIR__ . '/load.php';

insert_with_markers($argv[1], 'WordPress', explode("\n", $wp_rewrite->mod_rewrite_rules()));
