<?php

// install.php THEME PERMALINKS: makes an empty site.

define('WP_INSTALLING', true);
require __DIR__ . '/load.php';
require_once ABSPATH . 'wp-admin/includes/upgrade.php';

wp_install('Trailhead Outfitters', 'admin', 'admin@example.invalid', true, '', 'test-only');
switch_theme($argv[1]);
update_option('permalink_structure', $argv[2]);
update_option('blogdescription', 'Guides for the outdoors');
update_option('default_pingback_flag', 0);
update_option('show_avatars', 0);
update_option('wp_attachment_pages_enabled', 1); // From WordPress 6.4 on, they are off.
