graph [ directed 1
node [ id 1 url "/" depth 0 kind "page" ] node [ id 2 url "/old" kind "redirect" redirect "/a" ]
node [ id 3 url "/a" kind "orphan" ] node [ id 4 url "/b" kind "copy" redirect "/" ]
edge [ source 1 target 2 weight 2 ] edge [ source 2 target 3 ] edge [ source 3 target 4 ] ]
